/* The transforms.json of nerfstudio, Instant NGP and the first NeRF datasets. */
#include "formats/formats.h"
#include "pose-json.h"

/* What one frame's lens is read from. */
typedef struct {
    const LqJson *root, *frame;
} Scope;

/* As in nerfstudio, a member at the top wins over the frame's. */
static const LqJson *find_holder(const Scope *scope, const char *name) {
    return lq_json_get_member(scope->root, name).node ? scope->root : scope->frame;
}

static gboolean read_number(const Scope *scope, const char *name, double *out) {
    return lq_json_read_optional(find_holder(scope, name), name, out);
}

static gboolean find_distortion(const Scope *scope, LqTrajectory *trajectory, const char **out) {
    static const char *const terms[] = {"k1", "k2", "k3", "k4", "p1", "p2"};
    static const char *const pinholes[] = {
        "OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "SIMPLE_RADIAL", "RADIAL", "FULL_OPENCV", NULL};
    g_autofree char *what = NULL;
    const char *model = "PINHOLE";
    LqJson member = lq_json_get_member(find_holder(scope, "camera_model"), "camera_model");
    if (member.node && !lq_json_read_text(&member, &model))
        return FALSE;
    if (!g_strv_contains(pinholes, model))
        what = g_strdup_printf(_("the camera_model %s"), model);
    for (guint i = 0; i < G_N_ELEMENTS(terms) && !what; i++) {
        double term = 0;
        if (!read_number(scope, terms[i], &term))
            return FALSE;
        if (term != 0)
            what = g_strdup_printf(_("distortion (%s)"), terms[i]);
    }
    *out = what ? lq_trajectory_intern(trajectory, what) : NULL;
    return TRUE;
}

/* The first NeRF datasets give a horizontal angle alone, and their images are square. */
static gboolean take_angle(LqTrajectory *trajectory, LqImportPose *pose, double across,
                           double down) {
    if (down == 0 && trajectory->poses->len == 0)
        lq_problem_make_warning(lq_trajectory_report(
            trajectory, NULL, LQ_PROBLEM_CONVERTED,
            _("it has camera_angle_x but no w and h, so its images are taken to be square")));
    return lq_trajectory_set_field_of_view(trajectory, pose, lq_degrees(down == 0 ? across : down));
}

static gboolean read_lens(const Scope *scope, LqTrajectory *trajectory, LqImportPose *pose) {
    LqCalibration c = {0};
    double across = 0, down = 0;
    if (!read_number(scope, "w", &c.width) || !read_number(scope, "h", &c.height) ||
        !read_number(scope, "camera_angle_x", &across) ||
        !read_number(scope, "camera_angle_y", &down))
        return FALSE;
    c.fx = across > 0 ? c.width / (2 * tan(across / 2)) : 0;
    c.fy = down > 0 ? c.height / (2 * tan(down / 2)) : 0;
    c.cx = c.width / 2;
    c.cy = c.height / 2;
    if (!read_number(scope, "fl_x", &c.fx) || !read_number(scope, "fl_y", &c.fy) ||
        !read_number(scope, "cx", &c.cx) || !read_number(scope, "cy", &c.cy) ||
        !find_distortion(scope, trajectory, &c.extra))
        return FALSE;
    if (c.fx == 0 && c.fy == 0)
        return (across == 0 && down == 0) || take_angle(trajectory, pose, across, down);
    c.fx = c.fx == 0 ? c.fy : c.fx;
    c.fy = c.fy == 0 ? c.fx : c.fy;
    return lq_trajectory_set_lens(trajectory, pose, &c);
}

static gboolean read_frame(const Scope *scope, LqTrajectory *trajectory) {
    LqImportPose pose = lq_import_pose_new(scope->frame->index);
    LqJson matrix = lq_json_get_member(scope->frame, "transform_matrix");
    LqJson file = lq_json_get_member(scope->frame, "file_path");
    const char *name = "";
    if (!lq_json_expect_object(scope->frame) || !lq_json_read_pose(&matrix, &pose.view) ||
        (file.node && !lq_json_read_text(&file, &name)))
        return FALSE;
    pose.image = lq_trajectory_intern(trajectory, name);
    return read_lens(scope, trajectory, &pose) && lq_trajectory_add(trajectory, &pose);
}

gboolean lq_nerfstudio_read(LqTrajectory *trajectory) {
    g_autoptr(LqJsonDocument) document =
        lq_json_load(trajectory->source, trajectory->path, trajectory->problems);
    if (!document)
        return FALSE;
    LqJson root = lq_json_get_root(document), frames = lq_json_get_member(&root, "frames");
    trajectory->timing = LQ_TIMING_IMAGES;
    trajectory->list = "frames";
    if (!lq_json_expect_array(&frames) ||
        !lq_json_read_applied_transform(&root, &trajectory->change, &trajectory->records_change))
        return FALSE;
    for (guint i = 0; i < lq_json_count(&frames); i++) {
        LqJson frame = lq_json_get_element(&frames, i);
        if (!read_frame(&(Scope){&root, &frame}, trajectory))
            return FALSE;
    }
    return TRUE;
}
