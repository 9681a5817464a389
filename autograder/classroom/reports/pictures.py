"""A student's picture as an address that holds it, small enough for a page that must stand alone."""

import base64
import io

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
# A plot is about 50 kB and is kept as it is. A phone's photo is 5 MB and is shrunk.
MAX_UNCHANGED_BYTES = 300_000
# A photo of a page of handwriting is still easy to read at this size.
MAX_SIDE_PIXELS = 2000
JPEG_QUALITY = 75
# Phones take 50 million. Decoding needs four bytes for each.
MAX_PIXELS = 64_000_000
MAX_SVG_BYTES = 2_000_000


def picture_address(data: bytes) -> str | None:
    """None for what is not a picture, or is too large to be one."""
    from PIL import Image, ImageOps

    if data.lstrip().startswith((b"<svg", b"<?xml")):
        # In an <img>, a drawing can neither run a script nor fetch anything.
        return _address("svg+xml", data) if len(data) <= MAX_SVG_BYTES else None
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            return None
        if len(data) <= MAX_UNCHANGED_BYTES and max(picture.size) <= MAX_SIDE_PIXELS:
            return _address(str(picture.format).lower(), data)
        picture.thumbnail((MAX_SIDE_PIXELS, MAX_SIDE_PIXELS), reducing_gap=1)
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    shrunk = io.BytesIO()
    on_white.convert("RGB").save(shrunk, "JPEG", quality=JPEG_QUALITY)
    return _address("jpeg", shrunk.getvalue())


def _address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
