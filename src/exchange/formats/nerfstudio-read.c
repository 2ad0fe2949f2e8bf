/* The transforms.json of nerfstudio, Instant NGP and the first NeRF datasets, and the lists that
 * `ns-export cameras` writes. */
#include "colmap/model.h"
#include "formats/formats.h"
#include "pose-json.h"

/* As in nerfstudio, a member at the top wins over the frame's. */
static const LqJson *find_holder(const LqJson *frame, const char *name) {
    const LqJson *root = frame->parent->parent;
    return root && lq_json_get_member(root, name).node ? root : frame;
}

static gboolean read_number(const LqJson *frame, const char *name, double *out) {
    return lq_json_read_optional(find_holder(frame, name), name, out);
}

static LqJson get_member(const LqJson *frame, const char *name) {
    return lq_json_get_member(find_holder(frame, name), name);
}

/* Sets `name` to that of a member that distorts, if there is one. */
static gboolean find_distorting_member(const LqJson *frame, const char **name) {
    static const char *const terms[] = {"k1", "k2", "k3", "k4", "k5", "k6", "p1", "p2"};
    LqJson list = get_member(frame, "distortion_params"), flag = get_member(frame, "is_fisheye");
    gboolean is_fisheye = FALSE;
    if ((list.node && !lq_json_expect_array(&list)) ||
        (flag.node && !lq_json_read_flag(&flag, &is_fisheye)))
        return FALSE;
    *name = is_fisheye ? flag.member : NULL;
    for (guint i = 0; i < G_N_ELEMENTS(terms) + lq_json_count(&list) && !*name; i++) {
        gboolean is_named = i < G_N_ELEMENTS(terms);
        LqJson term = is_named ? get_member(frame, terms[i])
                               : lq_json_get_element(&list, i - (guint)G_N_ELEMENTS(terms));
        double value = 0;
        if (term.node && !lq_json_read_number(&term, &value))
            return FALSE;
        if (value != 0)
            *name = is_named ? term.member : list.member;
    }
    return TRUE;
}

static gboolean find_distortion(const LqJson *frame, LqTrajectory *trajectory, const char **out) {
    const char *model_name = "PINHOLE", *term;
    LqJson member = get_member(frame, "camera_model");
    if ((member.node && !lq_json_read_text(&member, &model_name)) ||
        !find_distorting_member(frame, &term))
        return FALSE;
    const LqColmapCameraModel *model = lq_colmap_find_camera_model(model_name);
    /* The parameters of COLMAP's other models have no members here. */
    gboolean is_plain = model && !model->is_wide &&
                        (strstr(model->name, "PINHOLE") || strstr(model->name, "RADIAL") ||
                         strstr(model->name, "OPENCV"));
    g_autofree char *what = !is_plain ? g_strdup_printf(_("the camera_model %s"), model_name)
                            : term    ? g_strdup_printf(_("distortion (%s)"), term)
                                      : NULL;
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
        return (!c.distortion || lq_trajectory_set_lens(trajectory, pose, &c)) &&
               ((fov_x == 0 && fov_y == 0) || set_angle(trajectory, pose, fov_x, fov_y));
    c.fx = c.fx == 0 ? c.fy : c.fx;
    c.fy = c.fy == 0 ? c.fx : c.fy;
    return lq_trajectory_set_lens(trajectory, pose, &c);
}

static gboolean read_frame(LqTrajectory *trajectory, const LqJson *frame, gpointer unused) {
    LqImportPose pose = lq_import_pose_new(frame->index);
    LqJson matrix = lq_json_get_member(frame, "transform_matrix");
    LqJson exported = lq_json_get_member(frame, "transform");
    return lq_json_read_pose(!matrix.node && exported.node ? &exported : &matrix, &pose.view) &&
           lq_json_read_image_name(trajectory, frame, "file_path", &pose) &&
           read_lens(frame, trajectory, &pose) && lq_trajectory_add(trajectory, &pose);
}

gboolean lq_nerfstudio_read(LqTrajectory *trajectory) {
    trajectory->timing = LQ_TIMING_IMAGES;
    if (!lq_trajectory_read_json(trajectory, "frames", NULL, read_frame, NULL))
        return FALSE;
    if (trajectory->poses->len > 0 && !lq_channels_have(&trajectory->channels, LQ_CHANNEL_FOV_Y))
        lq_problem_set_repair(lq_trajectory_warn(trajectory, _("the file has no focal length")),
                              _("`luseq import --intrinsics` gives the lens."));
    return TRUE;
}
