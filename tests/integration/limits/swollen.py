"""Small files that declare, or unpack to, something huge."""

import gzip
import struct
import tarfile
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from affine import Affine
from rasterio.io import MemoryFile

_MEBIBYTE = 2**20


def zipped(members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def zip_of_spaces(name, mebibytes, copies=1, declared=None):
    """One deflated block, repeated. `declared` lies about a member's size."""
    deflater = zlib.compressobj(9, wbits=-15)
    block = deflater.compress(b" " * _MEBIBYTE) + deflater.flush(zlib.Z_FULL_FLUSH)
    data, body, directory = block * mebibytes + deflater.flush(), b"", b""
    size = declared or mebibytes * _MEBIBYTE
    for copy in range(copies):
        member = (f"{copy or ''}{name}").encode()
        facts = struct.pack(
            "<5H3L2H", 20, 0, ZIP_DEFLATED, 0, 33, 0, len(data), size, len(member), 0
        )
        directory += b"PK\1\2\24\0" + facts + struct.pack("<3H2L", 0, 0, 0, 0, len(body)) + member
        body += b"PK\3\4" + facts + member + data
    end = struct.pack("<4H2LH", 0, 0, copies, copies, len(directory), len(body), 0)
    return body + directory + b"PK\5\6" + end


def tar_declaring(size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo("B04.tif")
    member.size, member.type = size, kind
    return gzip.compress(member.tobuf(tarfile.GNU_FORMAT) + bytes(_MEBIBYTE))


def sparse_raster(side, bands=1):
    place = {"crs": "EPSG:32632", "transform": Affine(1, 0, 5e5, 0, -1, 4.6e6)}
    layout = {"tiled": True, "blockxsize": 4096, "blockysize": 4096, "sparse_ok": True}
    with MemoryFile() as memory:
        memory.open("GTiff", side, side, bands, dtype="uint16", **place, **layout).close()
        return memory.read()


def png_declaring(side):
    def chunk(kind, data):
        return (
            struct.pack(">L", len(data)) + kind + data + struct.pack(">L", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">2L5B", side, side, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(_MEBIBYTE)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def outline(vertices):
    return f'{{"type": "Polygon", "coordinates": [[{"[1,1]," * vertices}[1,1]]]}}'


def zipped_outline(vertices):
    return zipped({"farm.geojson": outline(vertices)})


def zipped_kml(vertices):
    ring = f"<LinearRing><coordinates>{'1,1 ' * vertices}</coordinates></LinearRing>"
    polygon = f"<Polygon><outerBoundaryIs>{ring}</outerBoundaryIs></Polygon>"
    return zipped({"doc.kml": f"<kml><Placemark>{polygon}</Placemark></kml>"})


def nested(levels):
    return "[" * levels + "]" * levels


def laughing_kml():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return f'<?xml version="1.0"?><!DOCTYPE kml [<!ENTITY e0 "ha">{entities}]><kml>&e9;</kml>'
