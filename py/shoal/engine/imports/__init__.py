"""From dropped files to changes of the library."""
