"""Runs inside Blender: renders views of a World with Cycles, for bench/pathtraced.

blender -b --factory-startup -P cycles.py -- JOB.json

The World holds models, directional lights and an even sky. Each view is rendered with two seeds,
into NUMBER-SEED.exr beside the job, and times.json gets the CPU seconds of each view's samples.
"""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Matrix, Quaternion

Json = dict[str, Any]

# Blender 3.4's glTF importer still uses this name.
numpy.bool = bool


def to_matrix(pose: Json) -> Matrix:
    """Blender's up is +Z."""
    *axis, w = pose.get("rotation", [0, 0, 0, 1])
    local = Matrix.LocRotScale(pose.get("translation"), Quaternion([w, *axis]), None)
    return Matrix.Rotation(math.pi / 2, 4, "X") @ local


def link(data: bpy.types.ID) -> bpy.types.Object:
    holder = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(holder)
    return holder


def load_world(path: Path) -> None:
    world = json.loads(path.read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for entry in world["objects"]:
        if "model" in entry:
            bpy.ops.import_scene.gltf(filepath=str(path.parent / entry["model"]))
        if "light" in entry:
            sun = bpy.data.lights.new("sun", "SUN")
            sun.energy = entry["light"].get("intensity", 1)
            sun.angle = entry["light"].get("angle", 0.0093)
            link(sun).matrix_world = to_matrix(entry)
    bpy.context.scene.world = bpy.data.worlds.new("sky")
    bpy.context.scene.world.color = world["environment"]["ambient"]


def copy_input(tree: bpy.types.NodeTree, source: bpy.types.NodeSocket, to: bpy.types.NodeSocket) -> None:
    to.default_value = source.default_value
    for wire in source.links:
        tree.links.new(wire.from_socket, to)


def use_gltf_diffuse(tree: bpy.types.NodeTree) -> None:
    """Replaces Burley's diffuse lobe in a dielectric's Principled BSDF with glTF's.

    That is Lambert's, less the 4 % that the specular lobe takes. All else stays as it was imported.
    """
    principled = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    color, target = principled.inputs["Base Color"], principled.outputs[0].links[0].to_socket
    lambert, share, both = (tree.nodes.new(f"ShaderNode{n}") for n in ("BsdfDiffuse", "MixShader", "AddShader"))
    copy_input(tree, color, lambert.inputs["Color"])
    copy_input(tree, principled.inputs["Normal"], lambert.inputs["Normal"])
    for wire in color.links:
        tree.links.remove(wire)
    color.default_value = 0, 0, 0, 1
    share.inputs["Fac"].default_value = 0.96
    tree.links.new(lambert.outputs[0], share.inputs[2])
    tree.links.new(share.outputs[0], both.inputs[0])
    tree.links.new(principled.outputs[0], both.inputs[1])
    if principled.inputs["Alpha"].is_linked:
        target = cut_out(tree, principled.inputs["Alpha"], target)
    tree.links.new(both.outputs[0], target)


def cut_out(
    tree: bpy.types.NodeTree, alpha: bpy.types.NodeSocket, target: bpy.types.NodeSocket
) -> bpy.types.NodeSocket:
    """Moves a shader's alpha into a mix that feeds `target`, and returns the mix's input."""
    clear, mix = tree.nodes.new("ShaderNodeBsdfTransparent"), tree.nodes.new("ShaderNodeMixShader")
    tree.links.new(alpha.links[0].from_socket, mix.inputs["Fac"])
    tree.links.remove(alpha.links[0])
    tree.links.new(clear.outputs[0], mix.inputs[1])
    tree.links.new(mix.outputs[0], target)
    return mix.inputs[2]


def configure(scene: bpy.types.Scene, job: Json) -> None:
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = job["size"]
    scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    cycles = scene.cycles
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = job["bounces"]
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    scene.camera = link(bpy.data.cameras.new("camera"))
    scene.camera.data.sensor_fit = "VERTICAL"


def render(scene: bpy.types.Scene, samples: int, seed: int, path: Path) -> float:
    scene.cycles.samples, scene.cycles.seed, scene.render.filepath = samples, seed, str(path)
    start = time.process_time()
    bpy.ops.render.render(write_still=True)
    return time.process_time() - start


def main() -> None:
    path = Path(sys.argv[-1])
    job = json.loads(path.read_text())
    load_world(Path(job["world"]))
    for material in bpy.data.materials if job["gltf_diffuse"] else []:
        use_gltf_diffuse(material.node_tree)
    scene, samples, times = bpy.context.scene, job["samples"], []
    configure(scene, job)
    render(scene, 1, 0, path.with_name("warm-up.exr"))
    for number, view in enumerate(job["views"]):
        scene.camera.matrix_world = to_matrix(view)
        scene.camera.data.angle_y = view["lens.fov_y"]
        one = render(scene, 1, 0, path.with_name("warm-up.exr"))
        full = [render(scene, samples, s, path.with_name(f"{number}-{s}.exr")) for s in (0, 1)]
        times.append((min(full) - one) * samples / (samples - 1))
    path.with_name("times.json").write_text(json.dumps(times))


main()
