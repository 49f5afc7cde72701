"""The bundled games, installed as `pbp_rules`."""
