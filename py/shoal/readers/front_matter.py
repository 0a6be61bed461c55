"""Where a note's front matter lies. Reading it takes a YAML library, which finding it does not."""

import re

# It opens with a name and a colon, which tells it from text between two rules.
_OPENING = r"(?:[ \t]*(?:#.*)?\n)*+[^\s:][^:\n]{0,40}:\s"
FRONT_MATTER = re.compile(
    rf"\s*---[ \t]*\n(?={_OPENING})((?s:.*?))\n(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
