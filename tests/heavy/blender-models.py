"""Runs inside Blender: exports one animated scene as FBX and COLLADA, and writes what its camera sees."""

import json
import sys

import bpy
from mathutils import Vector

WIDTH, HEIGHT = map(int, sys.argv[-1].split("x"))
FRAMES = range(0, 25, 4)

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_start, scene.frame_end = 0, 24
scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT


def add(operator, name, **options):
    operator(**options)
    bpy.context.object.name = name
    return bpy.context.object


def key(owner, path, *values):
    for frame, value in zip((0, 24), values):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def add_arm():
    """Two boxes that touch, each on a bone of an armature that is moved and turned."""
    rig = add(bpy.ops.object.armature_add, "Rig")
    bpy.ops.object.mode_set(mode="EDIT")
    upper = rig.data.edit_bones.new("Upper")
    upper.head, upper.tail, upper.parent = (0, 0, 1), (0, 0, 2), rig.data.edit_bones[0]
    bpy.ops.object.mode_set(mode="OBJECT")
    arm = add(bpy.ops.mesh.primitive_cube_add, "Arm", size=1)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 1))
    bpy.ops.object.mode_set(mode="OBJECT")
    for first, bone in (0, "Bone"), (8, "Upper"):
        arm.vertex_groups.new(name=bone).add(range(first, first + 8), 1, "REPLACE")
    arm.parent = arm.modifiers.new("Skin", "ARMATURE").object = rig
    arm.location = 0, 0, 0.25
    rig.location, rig.rotation_euler = (1.5, 0, -2), (0.2, 0.3, 0.5)
    key(rig.pose.bones["Upper"], "rotation_quaternion", (1, 0, 0, 0), (0.8, 0, 0, 0.6))


mover = add(bpy.ops.mesh.primitive_cube_add, "Mover", size=0.8)
key(mover, "location", (-2, 0, 2), (1, 1, 2))
key(mover, "rotation_euler", (0, 0, 0), (0.5, 7, 0))
child = add(bpy.ops.mesh.primitive_cone_add, "Child", radius1=0.3, depth=0.6, location=(0, 0, 1))
child.parent = mover

face = add(bpy.ops.mesh.primitive_cube_add, "Face", size=1, location=(-1.5, 0, -1))
face.shape_key_add()
tall = face.shape_key_add(name="Tall")
for point in tall.data:
    point.co.z *= 2.5
key(tall, "value", 0.25, 1)
add_arm()

scene.camera = camera = add(bpy.ops.object.camera_add, "Eye", rotation=(1.5, 0.1, 0))
key(camera, "location", (0, -14, 1), (0.5, -12, 1))
key(camera.data, "lens", 45, 30)
camera.data.shift_x, camera.data.shift_y = 0.06, -0.04


def find_boxes():
    """Of each object, as the pixels whose centres see it."""
    top_right, _, bottom_left, _ = camera.data.view_frame(scene=scene)
    size, graph, seen = top_right - bottom_left, bpy.context.evaluated_depsgraph_get(), {}
    for y in range(HEIGHT):
        for x in range(WIDTH):
            way = bottom_left + Vector((size.x * (x + 0.5) / WIDTH, size.y * (1 - (y + 0.5) / HEIGHT), 0))
            hit = scene.ray_cast(graph, camera.location, camera.matrix_world.to_3x3() @ way)[4]
            if hit:
                seen.setdefault(hit.name, []).append((x, y))
    return {name: [*map(min, zip(*at)), *(max(axis) + 1 for axis in zip(*at))] for name, at in seen.items()}


def write_boxes(model):
    frames = []
    for number in FRAMES:
        scene.frame_set(number)
        frames.append(find_boxes())
    with open(model + ".json", "w", encoding="utf-8") as file:
        json.dump(frames, file)


bpy.ops.export_scene.fbx(
    filepath="a.fbx", bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0
)
write_boxes("a.fbx")
# Blender's COLLADA has no animation of shape keys.
face.data.shape_keys.animation_data_clear()
bpy.ops.wm.collada_export(filepath="a.dae", include_shapekeys=True)
write_boxes("a.dae")
# Its decomposed steps are written backwards, and hold no skin's motion.
bpy.data.objects["Rig"].animation_data_clear()
steps = {f"export_{part}_transformation_type_selection": "decomposed" for part in ("object", "animation")}
bpy.data.objects.remove(bpy.data.objects["Arm"])
bpy.ops.wm.collada_export(filepath="steps.dae", include_shapekeys=True, **steps)
write_boxes("steps.dae")
