"""The adapters. Each finds out who wrote a post and for which round, submits it, and replies."""
