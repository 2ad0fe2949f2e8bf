"""Runs inside Blender: imports a.glb, and writes each object's +Y-up matrix on every frame."""

import json
import math

import bpy
import numpy
from mathutils import Matrix

# Blender 3.4's glTF importer still uses this name.
numpy.bool = bool

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="a.glb")
scene, to_y_up, frames = bpy.context.scene, Matrix.Rotation(-math.pi / 2, 4, "X"), []
for frame in range(96):
    scene.frame_set(frame)
    poses = {each.name: list(map(list, to_y_up @ each.matrix_world))[:3] for each in scene.objects}
    poses["angles"] = {each.name: each.angle_y for each in bpy.data.cameras}
    frames.append(poses)
with open("poses.json", "w", encoding="utf-8") as file:
    json.dump(frames, file)
