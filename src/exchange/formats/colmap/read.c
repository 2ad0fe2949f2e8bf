/* The poses and lenses of a COLMAP model. Its points are not needed. */
#include "formats/formats.h"
#include "model.h"

/* From one space into another: p becomes rotation * p + translation. */
typedef struct {
    LqQuat rotation;
    LqVec3 translation;
} Rigid;

/* Every key is a guint64. */
typedef struct {
    LqTrajectory *trajectory;
    GHashTable *cameras; /* of LqCalibration */
    GHashTable *sensors; /* of Rigid, from the rig, by make_sensor_key */
    GHashTable *images;  /* of Rigid, from the world, for those that are in a frame */
} Model;

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
}

/* FALSE if the key was there already. */
static gboolean put(GHashTable *table, guint64 key, const void *value, gsize size) {
    return g_hash_table_insert(table, g_memdup2(&key, sizeof key), g_memdup2(value, size));
}

/* Rigs and their cameras often count alike, and g_int64_hash would fold equal halves to 0. */
static guint64 make_sensor_key(guint64 rig, guint64 camera) {
    return rig << 32 | (guint32)(camera + 65599 * rig);
}

static LqCalibration calibrate(LqTrajectory *trajectory, const LqColmapCameraModel *kind,
                               const double *n, double width, double height) {
    guint center = kind->focal_lengths;
    /* EUCM's beta has no effect while its alpha is 0. */
    guint end = kind->parameters - g_str_equal(kind->name, "EUCM");
    gboolean distorts = kind->is_wide;
    for (guint i = center + 2; i < end; i++)
        distorts |= n[i] != 0;
    g_autofree char *what = g_strdup_printf(_("the distortion of %s"), kind->name);
    const char *distortion = distorts ? lq_trajectory_intern(trajectory, what) : NULL;
    if (center == 0)
        return (LqCalibration){.distortion = distortion};
    return (LqCalibration){n[0],  n[center - 1], n[center], n[center + 1],
                           width, height,        distortion};
}

static gboolean read_camera(Model *model, LqColmapFile *file) {
    guint64 id = lq_colmap_read_whole(file, "CAMERA_ID", 4);
    const LqColmapCameraModel *kind = lq_colmap_read_camera_model(file);
    double width = (double)lq_colmap_read_whole(file, "WIDTH", 8);
    double height = (double)lq_colmap_read_whole(file, "HEIGHT", 8);
    double n[LQ_COLMAP_MAX_PARAMETERS] = {0};
    for (guint i = 0; kind && i < kind->parameters; i++)
        n[i] = lq_colmap_read_number(file, "PARAMS");
    if (!kind || !lq_colmap_file_end_record(file))
        return FALSE;
    LqCalibration lens = calibrate(model->trajectory, kind, n, width, height);
    return put(model->cameras, id, &lens, sizeof lens) ||
           lq_colmap_file_fail(file, _("camera %" PRIu64 " is listed twice"), id);
}

static Rigid read_rigid(LqColmapFile *file) {
    static const char *const names[] = {"QW", "QX", "QY", "QZ", "TX", "TY", "TZ"};
    double n[G_N_ELEMENTS(names)];
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        n[i] = lq_colmap_read_number(file, names[i]);
    LqQuat rotation = {n[1], n[2], n[3], n[0]};
    g_autoptr(GError) error = NULL;
    if (!lq_rotation_normalize(&rotation, &error))
        lq_colmap_file_fail(file, "%s", error->message);
    return (Rigid){rotation, {n[4], n[5], n[6]}};
}

/* A rig's first sensor defines its space. */
static gboolean read_rig(Model *model, LqColmapFile *file) {
    guint64 rig = lq_colmap_read_whole(file, "RIG_ID", 4);
    guint64 count = lq_colmap_read_whole(file, "NUM_SENSORS", 4);
    for (guint64 i = 0; i < count && !file->has_failed; i++) {
        gboolean is_camera = lq_colmap_read_is_camera(file);
        guint64 sensor = lq_colmap_read_whole(file, "SENSOR_ID", 4);
        if (i > 0 && !lq_colmap_read_whole(file, "HAS_POSE", 1))
            continue;
        Rigid from_rig = i > 0 ? read_rigid(file) : (Rigid){LQ_QUAT_IDENTITY};
        if (is_camera)
            put(model->sensors, make_sensor_key(rig, sensor), &from_rig, sizeof from_rig);
    }
    return lq_colmap_file_end_record(file);
}

static Rigid compose(const Rigid *second, const Rigid *first) {
    return (Rigid){
        lq_quat_multiply(second->rotation, first->rotation),
        lq_vec3_add(lq_quat_rotate(second->rotation, first->translation), second->translation)};
}

static gboolean read_frame(Model *model, LqColmapFile *file) {
    lq_colmap_read_whole(file, "FRAME_ID", 4);
    guint64 rig = lq_colmap_read_whole(file, "RIG_ID", 4);
    Rigid rig_from_world = read_rigid(file);
    guint64 count = lq_colmap_read_whole(file, "NUM_DATA_IDS", 4);
    for (guint64 i = 0; i < count && !file->has_failed; i++) {
        gboolean is_camera = lq_colmap_read_is_camera(file);
        guint64 sensor = lq_colmap_read_whole(file, "SENSOR_ID", 4);
        guint64 image = lq_colmap_read_whole(file, "DATA_ID", 8);
        const Rigid *from_rig =
            g_hash_table_lookup(model->sensors, &(guint64){make_sensor_key(rig, sensor)});
        if (!is_camera)
            continue;
        if (!from_rig)
            return lq_colmap_file_fail(
                file, _("the model's rigs give no pose for camera %" PRIu64 " of rig %" PRIu64),
                sensor, rig);
        Rigid from_world = compose(from_rig, &rig_from_world);
        put(model->images, image, &from_world, sizeof from_world);
    }
    return lq_colmap_file_end_record(file);
}

/* As in COLMAP, a frame's pose wins over the copy that is stored with the image. */
static gboolean read_image(Model *model, LqColmapFile *file) {
    guint64 id = lq_colmap_read_whole(file, "IMAGE_ID", 4);
    Rigid own = read_rigid(file);
    guint64 camera = lq_colmap_read_whole(file, "CAMERA_ID", 4);
    g_autofree char *name = lq_colmap_read_name(file);
    const LqCalibration *lens = g_hash_table_lookup(model->cameras, &camera);
    const Rigid *from_world =
        g_hash_table_size(model->sensors) > 0 ? g_hash_table_lookup(model->images, &id) : &own;
    if (file->has_failed || !lens)
        return lq_colmap_file_fail(file, _("the model has no camera %" PRIu64), camera);
    if (!from_world)
        return lq_colmap_file_fail(file,
                                   _("image %" PRIu64 " is in none of the model's frames. If the "
                                     "files rigs and frames are from an older model, delete them"),
                                   id);
    LqImportPose pose = lq_import_pose_new(file->number - (file->bytes != NULL));
    LqQuat to_world = lq_quat_conjugate(from_world->rotation);
    pose.view.rotation = lq_rotation_flip_opencv(to_world);
    pose.view.translation = lq_quat_rotate(to_world, lq_vec3_scale(from_world->translation, -1));
    pose.image = lq_trajectory_intern(model->trajectory, name);
    return lq_trajectory_set_lens(model->trajectory, &pose, lens) &&
           lq_trajectory_add(model->trajectory, &pose);
}

typedef gboolean (*RecordFunc)(Model *model, LqColmapFile *file);

static gboolean read_file(Model *model, const char *path, RecordFunc read_record) {
    g_auto(LqColmapFile) file = {0};
    if (!lq_colmap_file_open(&file, model->trajectory, path))
        return FALSE;
    while (lq_colmap_file_next(&file, model->trajectory))
        if (!read_record(model, &file))
            return FALSE;
    return !file.has_failed;
}

static gboolean read_sibling(Model *model, const char *stem, gboolean is_needed,
                             RecordFunc read_record) {
    const char *main_file = model->trajectory->path;
    g_autofree char *name =
        g_strconcat(stem, lq_colmap_is_binary(main_file) ? ".bin" : ".txt", NULL);
    g_autofree char *path = lq_path_resolve(main_file, name);
    return (!is_needed && !lq_trajectory_has_file(model->trajectory, path)) ||
           read_file(model, path, read_record);
}

gboolean lq_colmap_read(LqTrajectory *trajectory) {
    g_autoptr(GHashTable) cameras = new_table(), sensors = new_table(), images = new_table();
    Model model = {trajectory, cameras, sensors, images};
    trajectory->timing = LQ_TIMING_IMAGES;
    trajectory->list = lq_colmap_is_binary(trajectory->path) ? "images" : NULL;
    return read_sibling(&model, "cameras", TRUE, read_camera) &&
           read_sibling(&model, "rigs", FALSE, read_rig) &&
           read_sibling(&model, "frames", FALSE, read_frame) &&
           read_file(&model, trajectory->path, read_image);
}
