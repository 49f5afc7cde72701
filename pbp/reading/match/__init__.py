"""The third stage: from each sentence to candidates. It finds generously, and believes nothing."""
