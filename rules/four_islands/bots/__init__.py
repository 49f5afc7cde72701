"""Bots and governors. An envoy, a general and a governor of the economy give a tribe's orders."""
