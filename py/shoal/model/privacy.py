"""The settings that decide what is fetched, and through whom."""

from shoal.model.settings import Setting

PROXY = Setting("proxy", str, "")
WEB_IMAGES = Setting("web_images", bool, False)
