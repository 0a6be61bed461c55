"""Everyday folder names, offered to a person who wants to start from a list."""

STARTER_NAMES = (
    "Work",
    "Programming",
    "Technology",
    "Science",
    "News",
    "Finance",
    "Shopping",
    "Health",
    "Food",
    "Home",
    "Travel",
    "Music",
    "Movies",
    "Games",
    "Sports",
    "Education",
)
