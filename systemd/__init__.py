"""The systemd units, installed as `pbp_systemd` so that `pbp systemd` can write them out."""
