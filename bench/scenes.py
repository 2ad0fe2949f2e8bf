"""Scenes of any size, for the benchmarks that ask how cost grows."""

import base64
import json
import math
import random
import struct
from pathlib import Path
from typing import Any

Json = dict[str, Any]
CAMERA: Json = {"id": "view", "kind": "camera", "base": {"translation": [0, 0, 30]}}


def make_id(number: int) -> str:
    return f"00000000-0000-4000-8000-{number:012}"


def write(folder: Path, name: str, objects: list[Json], frames: int, members: Json) -> Path:
    sun = {"id": make_id(10**9), "light": {"type": "directional", "intensity": 3}}
    world = {"format": "luseq.world", "version": 1, "id": make_id(0), "objects": [*objects, sun]}
    (folder / f"{name}.world.json").write_text(json.dumps(world))
    sequence = {
        "format": "luseq.sequence",
        "version": 1,
        "id": make_id(0),
        "world": {"path": f"{name}.world.json"},
        "ticks_per_second": 240,
        "rate": 24,
        "range": [0, 10 * frames],
        "bindings": [CAMERA],
    }
    path = folder / f"{name}.luseq.json"
    path.write_text(json.dumps(sequence | members))
    return path


def write_crowd(folder: Path, objects: int, keys: int) -> Path:
    """Boxes that each wander through their share of the keys, one a frame."""
    chance = random.Random(1)
    each = keys // objects
    numbers = range(1, objects + 1)

    def wander() -> list[Json]:
        places = ([round(chance.uniform(-10, 10), 3) for _ in "xyz"] for _ in range(each))
        return [{"tick": 10 * i, "value": place} for i, place in enumerate(places)]

    members = {
        "bindings": [CAMERA, *({"id": f"b{i}", "kind": "object", "object": make_id(i)} for i in numbers)],
        "tracks": [
            {"id": f"t{i}", "binding": f"b{i}", "channel": "translation", "keys": wander()}
            for i in numbers
        ],
    }
    boxes = [{"id": make_id(i), "shape": "box"} for i in numbers]
    return write(folder, f"crowd-{objects}-{keys}", boxes, each, members)


def write_hills(folder: Path, triangles: int) -> Path:
    """One wavy sheet that fills the view, for eight frames."""
    cells = round(math.sqrt(triangles / 2))
    side = cells + 1
    steps = [40 * i / cells - 20 for i in range(side)]
    points = b"".join(struct.pack("3f", x, y, math.sin(x) * math.cos(y)) for y in steps for x in steps)
    corners = (row * side + column for row in range(cells) for column in range(cells))
    faces = b"".join(
        struct.pack("6I", i, i + 1, i + side, i + 1, i + side + 1, i + side) for i in corners
    )
    name = f"hills-{triangles}"
    (folder / f"{name}.bin").write_bytes(points + faces)
    bounds = {"min": [-20, -20, -1], "max": [20, 20, 1]}
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": side * side, **bounds},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": len(faces) // 4},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": len(points)},
            {"buffer": 0, "byteOffset": len(points), "byteLength": len(faces)},
        ],
        "buffers": [{"uri": f"{name}.bin", "byteLength": len(points) + len(faces)}],
    }
    (folder / f"{name}.gltf").write_text(json.dumps(model))
    return write(folder, name, [{"id": make_id(1), "model": f"{name}.gltf"}], 8, {})


def write_lamps(folder: Path, sponza: Path, count: int, reach: float | None) -> Path:
    """The Sponza walk, lit by point lights with that range, all over the building."""
    chance = random.Random(1)
    walk = json.loads(sponza.read_text())
    world = json.loads((sponza.parent / walk["world"]["path"]).read_text())
    building = world["objects"][0]
    building["model"] = str(sponza.parent / building["model"])
    world["objects"] = [building] + [
        {
            "id": make_id(100 + i),
            "translation": [chance.uniform(-11, 11), chance.uniform(0.5, 8), chance.uniform(-4.5, 4.5)],
            "light": {"type": "point", "intensity": 0.5} | ({"range": reach} if reach else {}),
        }
        for i in range(count)
    ]
    (folder / "lamps.world.json").write_text(json.dumps(world))
    path = folder / "lamps.luseq.json"
    path.write_text(json.dumps(walk | {"world": {"path": "lamps.world.json"}}))
    return path


def write_cast(folder: Path, model: Path, count: int, crossfade: tuple[str, ...] = ()) -> Path:
    """Copies of a character, in rows of five on a floor. Each fades from one of the two animations
    to the other, for the whole of four seconds. Without them, they stand still."""
    floor = {"id": make_id(1), "shape": "plane", "scale": [30, 1, 30]}
    cast = [
        {"id": make_id(100 + i), "model": str(model), "translation": [2 * (i % 5) - 4, 0, -2 * (i // 5)]}
        for i in range(count)
    ]
    camera = CAMERA | {"base": {"translation": [0, 3, 7], "rotation": [-0.1305262, 0, 0, 0.9914449]}}
    bindings = [{"id": f"b{i}", "kind": "object", "object": cast[i]["id"]} for i in range(count) if crossfade]
    clips = [
        {"id": f"{binding['id']}-{i}", "binding": binding["id"], "animation": name, "start": i, "duration": 959}
        | {"source_start": 7 * place, "loop": True}
        for place, binding in enumerate(bindings)
        for i, name in enumerate(crossfade)
    ]
    zoom = {"id": "zoom", "binding": "view", "channel": "lens.fov_y", "keys": [{"tick": 0, "value": 0.8}]}
    members = {"bindings": [camera, *bindings]} | ({"clips": clips, "tracks": [zoom]} if clips else {})
    return write(folder, "cast", [floor, *cast], 96, members)


def write_animated_nodes(folder: Path, count: int) -> Path:
    """A glTF whose nodes all have one name, and each a channel."""
    data = struct.pack("<8f", 0, 1, 0, 0, 0, 1, 0, 0)
    floats = {"bufferView": 0, "componentType": 5126, "count": 2}
    channels = [{"sampler": 0, "target": {"node": i, "path": "translation"}} for i in range(count)]
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(count))}],
        "nodes": [{"name": "Part"}] * count,
        "buffers": [{"byteLength": len(data), "uri": f"data:;base64,{base64.b64encode(data).decode()}"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [floats | {"type": "SCALAR", "min": [0], "max": [1]}, floats | {"type": "VEC3", "byteOffset": 8}],
        "animations": [{"samplers": [{"input": 0, "output": 1}], "channels": channels}],
    }
    path = folder / f"nodes-{count}.gltf"
    path.write_text(json.dumps(model))
    return path
