/* The cameras.json that Gaussian splat trainers write beside their model. */
#include "formats/formats.h"
#include "pose-json.h"

static gboolean read_pose(const LqJson *camera, LqView *view) {
    LqJson position = lq_json_get_member(camera, "position");
    LqJson rotation = lq_json_get_member(camera, "rotation");
    LqMatrixRows rows = {.at[3][3] = 1};
    double at[3];
    if (!lq_json_read_numbers(&position, 3, at))
        return FALSE;
    if (lq_json_count(&rotation) != 3)
        return lq_json_refuse(&rotation, _("a matrix of three rows of three numbers"));
    LQ_EACH_JSON (row, &rotation) {
        if (!lq_json_read_numbers(&row, 3, rows.at[row.index]))
            return FALSE;
        rows.at[row.index][3] = at[row.index];
    }
    if (!lq_json_set_pose(&rotation, &rows, view))
        return FALSE;
    view->rotation = lq_rotation_flip_opencv(view->rotation);
    return TRUE;
}

static gboolean read_required(const LqJson *camera, const char *name, double *out) {
    LqJson member = lq_json_get_member(camera, name);
    return lq_json_read_number(&member, out);
}

/* Only some trainers keep the principal point. The others render with a centred one. */
static gboolean read_lens(const LqJson *camera, LqCalibration *c) {
    if (!read_required(camera, "width", &c->width) || !read_required(camera, "height", &c->height))
        return FALSE;
    c->cx = c->width / 2;
    c->cy = c->height / 2;
    return read_required(camera, "fx", &c->fx) && read_required(camera, "fy", &c->fy) &&
           lq_json_read_optional(camera, "cx", &c->cx) &&
           lq_json_read_optional(camera, "cy", &c->cy);
}

static gboolean read_camera(LqTrajectory *trajectory, const LqJson *camera, gpointer unused) {
    LqImportPose pose = lq_import_pose_new(camera->index);
    LqCalibration lens = {0};
    return read_pose(camera, &pose.view) && read_lens(camera, &lens) &&
           lq_json_read_image_name(trajectory, camera, "img_name", &pose) &&
           lq_trajectory_set_lens(trajectory, &pose, &lens) && lq_trajectory_add(trajectory, &pose);
}

gboolean lq_splat_cameras_read(LqTrajectory *trajectory) {
    trajectory->timing = LQ_TIMING_IMAGES;
    return lq_trajectory_read_json(trajectory, "cameras", NULL, read_camera, NULL);
}
