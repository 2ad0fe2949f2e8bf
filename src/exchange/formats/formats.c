#include "formats/formats.h"

const LqFormat lq_formats[LQ_FORMAT_COUNT] = {
    {"nerfstudio", N_("nerfstudio dataset"),
     N_("Camera to world, in metres, as a matrix row by row; the camera looks along -Z with +Y up; "
        "the top left pixel's centre is at 0.5, 0.5"),
     "transforms.json", TRUE, TRUE, LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_DATASET | LQ_TAKES_SIZE,
     lq_nerfstudio_write, lq_nerfstudio_read, LQ_LENS_SHIFTED, LQ_AXIS_Z},
    {"camera-path", N_("nerfstudio camera path"),
     N_("Camera to world, as a matrix row by row; the camera looks along -Z with +Y up; the field "
        "of view is vertical, in degrees"),
     "camera_path.json", FALSE, TRUE,
     LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_DATAPARSER | LQ_TAKES_SIZE, lq_camera_path_write,
     lq_camera_path_read, 0, LQ_AXIS_Z},
    {"colmap", N_("COLMAP model"),
     N_("World to camera, in metres, with quaternions as w x y z; the camera looks along +Z with "
        "+Y down; the top left pixel's centre is at 0.5, 0.5"),
     "images.txt", TRUE, TRUE, LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_DATASET | LQ_TAKES_SIZE,
     lq_colmap_write, lq_colmap_read, LQ_LENS_SHIFTED, LQ_AXIS_Y, "sparse/0"},
    {"tum", N_("TUM trajectory"),
     N_("Camera to world, in seconds and metres, with quaternions as x y z w; the camera looks "
        "along +Z with +Y down; there is no lens"),
     "trajectory.txt", FALSE, TRUE, LQ_TAKES_WORLD_TRANSFORM, lq_tum_write, lq_tum_read,
     LQ_LENS_NOT_STORED, LQ_AXIS_Y},
    {"chan", N_("Nuke or Blender .chan"),
     N_("Camera to world, in metres, with angles about x, y and z in degrees; the camera looks "
        "along -Z with +Y up; the field of view is vertical, in degrees"),
     "camera.chan", FALSE, TRUE, LQ_TAKES_ROTATION_ORDER, lq_chan_write, lq_chan_read, 0,
     LQ_AXIS_Y},
    {"csv", N_("CSV table"),
     N_("Camera to world, in seconds and metres; the camera looks along -Z with +Y up; the top "
        "left pixel's centre is at 0.5, 0.5"),
     "poses.csv", FALSE, TRUE, LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_SIZE, lq_csv_write, lq_csv_read,
     LQ_LENS_ORTHOGRAPHIC | LQ_LENS_SHIFTED, LQ_AXIS_Y},
    {"kitti", N_("KITTI poses"),
     N_("Camera to world, in metres, as three rows of a matrix for each frame; the camera looks "
        "along +Z with +Y down; there is no lens"),
     "poses.txt", FALSE, TRUE, 0, NULL, lq_kitti_read, LQ_LENS_NOT_STORED, LQ_AXIS_MINUS_Y},
    {"euroc", N_("EuRoC ground truth"),
     N_("Sensor to world, in nanoseconds and metres, with quaternions as w x y z; the camera looks "
        "along +Z with +Y down; there is no lens"),
     "data.csv", FALSE, TRUE, 0, NULL, lq_euroc_read, LQ_LENS_NOT_STORED, LQ_AXIS_Z},
    {"splat-cameras", N_("Gaussian splat cameras"),
     N_("Camera to world, as a position and a matrix row by row; the camera looks along +Z with +Y "
        "down; focal lengths are in pixels"),
     "cameras.json", FALSE, TRUE, 0, NULL, lq_splat_cameras_read, LQ_LENS_SHIFTED, LQ_AXIS_Y},
    {"gltf", N_("glTF animation"),
     N_("Cameras and objects as glTF has them: +Y is up, in seconds and metres, and a camera looks "
        "along -Z"),
     "animation.glb", FALSE, TRUE, LQ_TAKES_SIZE, lq_gltf_write, NULL, LQ_LENS_ORTHOGRAPHIC,
     LQ_AXIS_Y},
    {"otio", N_("OpenTimelineIO edit"),
     N_("A clip for each cut, counted in frames; there are no poses"), "edit.otio", FALSE, FALSE, 0,
     lq_otio_write, NULL, LQ_LENS_NOT_STORED, LQ_AXIS_Y},
};
