"""Games seen from outside: lists, the public record and its check, the archive. It only reads."""
