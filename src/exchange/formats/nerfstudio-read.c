/* The transforms.json of nerfstudio, Instant NGP and the first NeRF datasets. */
#include "formats/formats.h"
#include "pose-json.h"

/* As in nerfstudio, a member at the top wins over the frame's. */
static const LqJson *find_holder(const LqJson *frame, const char *name) {
    const LqJson *root = frame->parent->parent;
    return lq_json_get_member(root, name).node ? root : frame;
}

static gboolean read_number(const LqJson *frame, const char *name, double *out) {
    return lq_json_read_optional(find_holder(frame, name), name, out);
}

static gboolean find_distortion(const LqJson *frame, LqTrajectory *trajectory, const char **out) {
    static const char *const terms[] = {"k1", "k2", "k3", "k4", "p1", "p2"};
    static const char *const pinholes[] = {
        "OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "SIMPLE_RADIAL", "RADIAL", "FULL_OPENCV", NULL};
    g_autofree char *what = NULL;
    const char *model = "PINHOLE";
    LqJson member = lq_json_get_member(find_holder(frame, "camera_model"), "camera_model");
    if (member.node && !lq_json_read_text(&member, &model))
        return FALSE;
    if (!g_strv_contains(pinholes, model))
        what = g_strdup_printf(_("the camera_model %s"), model);
    for (guint i = 0; i < G_N_ELEMENTS(terms) && !what; i++) {
        double term = 0;
        if (!read_number(frame, terms[i], &term))
            return FALSE;
        if (term != 0)
            what = g_strdup_printf(_("distortion (%s)"), terms[i]);
    }
    *out = what ? lq_trajectory_intern(trajectory, what) : NULL;
    return TRUE;
}

/* The original NeRF datasets give only a horizontal angle, and their images are square. */
static gboolean set_angle(LqTrajectory *trajectory, LqImportPose *pose, double fov_x,
                          double fov_y) {
    if (fov_y == 0 && trajectory->poses->len == 0)
        lq_trajectory_warn(trajectory, _("the file has camera_angle_x but no w and h, so its "
                                         "images are assumed to be square"));
    return lq_trajectory_set_field_of_view(trajectory, pose,
                                           lq_degrees(fov_y == 0 ? fov_x : fov_y));
}

static gboolean read_lens(const LqJson *frame, LqTrajectory *trajectory, LqImportPose *pose) {
    LqCalibration c = {0};
    double fov_x = 0, fov_y = 0;
    if (!read_number(frame, "w", &c.width) || !read_number(frame, "h", &c.height) ||
        !read_number(frame, "camera_angle_x", &fov_x) ||
        !read_number(frame, "camera_angle_y", &fov_y))
        return FALSE;
    c.fx = fov_x > 0 ? c.width / (2 * tan(fov_x / 2)) : 0;
    c.fy = fov_y > 0 ? c.height / (2 * tan(fov_y / 2)) : 0;
    c.cx = c.width / 2;
    c.cy = c.height / 2;
    if (!read_number(frame, "fl_x", &c.fx) || !read_number(frame, "fl_y", &c.fy) ||
        !read_number(frame, "cx", &c.cx) || !read_number(frame, "cy", &c.cy) ||
        !find_distortion(frame, trajectory, &c.distortion))
        return FALSE;
    if (c.fx == 0 && c.fy == 0)
        return (fov_x == 0 && fov_y == 0) || set_angle(trajectory, pose, fov_x, fov_y);
    c.fx = c.fx == 0 ? c.fy : c.fx;
    c.fy = c.fy == 0 ? c.fx : c.fy;
    return lq_trajectory_set_lens(trajectory, pose, &c);
}

static gboolean read_frame(LqTrajectory *trajectory, const LqJson *frame, gpointer unused) {
    LqImportPose pose = lq_import_pose_new(frame->index);
    LqJson matrix = lq_json_get_member(frame, "transform_matrix");
    LqJson file = lq_json_get_member(frame, "file_path");
    const char *name = "";
    if (!lq_json_read_pose(&matrix, &pose.view) || (file.node && !lq_json_read_text(&file, &name)))
        return FALSE;
    pose.image = lq_trajectory_intern(trajectory, name);
    return read_lens(frame, trajectory, &pose) && lq_trajectory_add(trajectory, &pose);
}

gboolean lq_nerfstudio_read(LqTrajectory *trajectory) {
    trajectory->timing = LQ_TIMING_IMAGES;
    return lq_trajectory_read_json(trajectory, "frames", NULL, read_frame, NULL);
}
