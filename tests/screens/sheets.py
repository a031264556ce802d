"""The sheets that photographs of screens are laid out on."""

from PIL import Image, ImageDraw

from tests.screens.camera import PHONE_HEIGHT, PHONE_WIDTH

_COLUMNS, _SHEET_HEIGHT, _GAP, _CAPTION = 5, 1_400, 12, 18


def save_sheets(photographs, folder, name):
    """Each (caption, image) goes under the shortest column. A caption is red if its screen is taller than a phone."""
    sheets, bottoms = [[]], [0] * _COLUMNS
    for caption, image in photographs:
        if min(bottoms) + image.height + _CAPTION > _SHEET_HEIGHT:
            sheets, bottoms = [*sheets, []], [0] * _COLUMNS
        column = bottoms.index(min(bottoms))
        sheets[-1].append((column * (PHONE_WIDTH + _GAP), bottoms[column], caption, image))
        bottoms[column] += _CAPTION + image.height + _GAP
    folder.mkdir(exist_ok=True)
    for number, placed in enumerate(sheets, 1):
        width = max(left for left, *_ in placed) + PHONE_WIDTH
        sheet = Image.new("RGB", (width, max(top + _CAPTION + image.height for _, top, _, image in placed)))
        for left, top, caption, image in placed:
            colour = "red" if image.height > PHONE_HEIGHT else "white"
            ImageDraw.Draw(sheet).text((left, top), f"{caption} ({image.height} px)", colour, font_size=14)
            sheet.paste(image, (left, top + _CAPTION))
        sheet.save(folder / f"{name}-{number}.png", compress_level=1)
