"""How GDAL opens any file that came from a user."""

import rasterio


def without_sidecars() -> rasterio.Env:
    """GDAL neither looks for nor reads a file beside the one that it was given."""
    return rasterio.Env(GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR", GDAL_PAM_ENABLED="NO")
