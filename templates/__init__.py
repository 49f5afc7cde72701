"""BBCode templates, installed as `pbp_templates`."""
