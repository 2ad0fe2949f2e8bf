/* assimp holds every number in binary32, which at 5,000 km has steps of half a metre. */
#include "conversion.h"

/* A model is moved if it lies this many units out, and this many times its own spread. Any other
 * keeps the origin that its author gave it, about which tracks turn it. */
#define FAR_UNITS 100
#define FAR_SPREADS 20

/* Rounding is reported from this many units, or from this share of the model's width. */
#define NOTABLE_UNITS 0.02
#define NOTABLE_SHARE 1e-4

void lq_centre_add(LqCentre *centre, const double point[3]) {
    double square = point[0] * point[0] + point[1] * point[1] + point[2] * point[2];
    if (!isfinite(square))
        return;
    centre->count++;
    centre->squares += square;
    for (int axis = 0; axis < 3; axis++)
        centre->sums[axis] += point[axis];
}

gboolean lq_centre_choose_origin(const LqCentre *centre, double origin[3]) {
    double count = fmax(centre->count, 1);
    double distance =
        lq_vec3_length((LqVec3){centre->sums[0], centre->sums[1], centre->sums[2]}) / count;
    double spread = sqrt(fmax(centre->squares / count - distance * distance, 0));
    gboolean is_far = distance >= FAR_UNITS && distance >= FAR_SPREADS * spread;
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = is_far ? round(centre->sums[axis] / count) : 0;
    return is_far;
}

typedef struct {
    const LqGltf *gltf;
    LqBox bounds;
    double worst;
} PrecisionLoss;

/* Half a step of binary32 at `point`, as `world` stretches it. */
static double bound_rounding(LqVec3 point, const LqMat4 *world) {
    const double parts[] = {point.x, point.y, point.z};
    double worst = 0;
    for (int axis = 0; axis < 3; axis++)
        if (isnormal(parts[axis]))
            worst = fmax(worst, ldexp(lq_vec3_length(lq_mat4_get_column(world, axis)),
                                      ilogb(parts[axis]) - 24));
    return worst;
}

static void survey_point(PrecisionLoss *survey, LqVec3 point, const LqMat4 *world,
                         double inherited) {
    survey->bounds = lq_box_include(survey->bounds, lq_mat4_transform_point(world, point));
    survey->worst = fmax(survey->worst, inherited + bound_rounding(point, world));
}

static void survey_mesh(PrecisionLoss *survey, const LqJson *reference, const LqMat4 *world,
                        double inherited) {
    const LqJson *lists = survey->gltf->lists;
    LqJson mesh = lq_gltf_resolve(reference, &lists[LQ_GLTF_MESHES]);
    LqJson primitives = lq_gltf_get_array(&mesh, "primitives");
    for (guint i = 0; i < lq_json_count(&primitives); i++) {
        LqJson primitive = lq_json_get_element(&primitives, i);
        LqJson attributes = lq_gltf_get_object(&primitive, "attributes");
        LqJson position = lq_json_get_member(&attributes, "POSITION");
        LqJson accessor = lq_gltf_resolve(&position, &lists[LQ_GLTF_ACCESSORS]);
        survey_point(survey, lq_gltf_get_vec3(&accessor, "min", (LqVec3){0}), world, inherited);
        survey_point(survey, lq_gltf_get_vec3(&accessor, "max", (LqVec3){0}), world, inherited);
    }
}

/* It goes no deeper than assimp's own recursion went. */
static void survey_node(PrecisionLoss *survey, const LqJson *node, const LqMat4 *parent,
                        double inherited) {
    LqMat4 local = lq_retouch_read_transform(node), world = lq_mat4_multiply(parent, &local);
    inherited += bound_rounding(lq_mat4_get_column(&local, 3), parent);
    LqJson mesh = lq_json_get_member(node, "mesh"), children = lq_gltf_get_array(node, "children");
    if (mesh.node)
        survey_mesh(survey, &mesh, &world, inherited);
    if (lq_json_get_member(node, "camera").node)
        survey_point(survey, (LqVec3){0}, &world, inherited);
    for (guint i = 0; i < lq_json_count(&children); i++) {
        LqJson reference = lq_json_get_element(&children, i);
        LqJson child = lq_gltf_resolve(&reference, &survey->gltf->lists[LQ_GLTF_NODES]);
        survey_node(survey, &child, &world, inherited);
    }
}

void lq_precision_check(LqConversion *conversion, const LqGltf *gltf) {
    PrecisionLoss survey = {gltf, LQ_BOX_EMPTY};
    LqJson root = lq_json_get_element(&gltf->lists[LQ_GLTF_NODES], 0);
    survey_node(&survey, &root, &LQ_MAT4_IDENTITY, 0);
    double width = lq_box_is_empty(survey.bounds) ? 0 : 2 * lq_box_get_radius(survey.bounds);
    if (survey.worst >= NOTABLE_UNITS || (width > 0 && survey.worst >= NOTABLE_SHARE * width))
        lq_conversion_warn(conversion, LQ_PROBLEM_CONVERTED,
                           _("assimp keeps seven digits, so coordinates may be off by up to %.2g. "
                             "Export the model as glTF, or nearer to its origin"),
                           survey.worst);
}
