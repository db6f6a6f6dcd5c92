from math import dist


def area(image, colour):
    """How many pixels have this colour, which the PNG's palette may have moved by a shade."""
    return sum(count for count, found in image.convert("RGB").getcolors() if dist(found, colour) < 4)
