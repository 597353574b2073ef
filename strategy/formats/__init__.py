"""Trees as other programs and people hold them. docs/formats.md describes each format."""
