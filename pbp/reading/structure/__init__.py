"""The second stage: from fresh text to sheets, commands, headings, lists and sentences."""
