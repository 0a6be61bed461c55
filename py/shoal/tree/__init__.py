"""What is done with the one tree, in the page and in the worker alike. No numpy."""
