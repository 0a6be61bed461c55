"""The frame that features plug into: jobs, views, menus, panels, dialogs."""
