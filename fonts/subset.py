"""Makes the touch board's font from the Arabic one here. It needs `pip install fonttools brotli`."""

from pathlib import Path

from fontTools import subset

HERE = Path(__file__).parent
# The licence reserves the name "Plex" for the unmodified fonts.
NAMES = {1: "Mahbousa Sans", 3: "MahbousaSans", 4: "Mahbousa Sans", 6: "MahbousaSans"}
COPYRIGHT_AND_LICENCE = [0, 13, 14]
LATIN = "20-7e,a0,ab,b7,bb,2013,2019,2026,2212"
ARABIC = "60c,61b,61f,621-63a,640-652,660-669,67e,686,698,6a4,6a9,6af,6cc,200c-200f"

options = subset.Options(flavor="woff2", hinting=False, name_IDs=[2, *NAMES, *COPYRIGHT_AND_LICENCE])
font = subset.load_font(HERE / "IBMPlexSansArabic-SemiBold.ttf", options)
subsetter = subset.Subsetter(options)
subsetter.populate(unicodes=subset.parse_unicodes(f"{LATIN},{ARABIC}"))
subsetter.subset(font)
for record in font["name"].names:
    record.string = NAMES.get(record.nameID, record.string)
subset.save_font(font, HERE.parent / "src/adapters/web/page/mahbousa-sans.woff2", options)
