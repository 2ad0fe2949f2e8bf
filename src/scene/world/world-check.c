/* The rules of a World file that its form cannot express. */
#include "scene.h"

/* 2^64 is far beyond any light, and still leaves binary32 room to multiply. */
#define MAX_EXPOSURE 64

typedef struct {
    const LqWorldFile *file;
    LqProblems *problems;
    const LqObject *object; /* being checked, or NULL */
} WorldChecker;

G_GNUC_PRINTF(4, 5)
static LqProblem *report(const WorldChecker *checker, LqProblemKind kind, const char *member,
                         const char *format, ...) {
    const LqObject *object = checker->object;
    g_autofree char *place =
        object ? g_strdup_printf("objects[\"%s\"].%s", object->id, member) : g_strdup(member);
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem =
        lq_problems_add_va(checker->problems, kind, checker->file->path, place, format, arguments);
    va_end(arguments);
    return object ? lq_problem_add_id(problem, object->id) : problem;
}

static void check_value(const WorldChecker *checker, const LqProperty *property, LqValue value) {
    if (!lq_property_allows(property, &value))
        report(checker, LQ_PROBLEM_BAD_VALUE, property->path, "%s",
               lq_property_describe_fault(checker->problems, property, &value));
}

/* A World may hold the values that a key of `channel` may, except a negative scale. */
static void check_channel(const WorldChecker *checker, LqChannel channel, LqValue value) {
    LqProperty property = lq_channels[channel];
    property.constraint = lq_constraint_along_span(property.constraint, 1);
    check_value(checker, &property, value);
}

/* `label` is the editor's untranslated name for the member. */
static void check_not_negative(const WorldChecker *checker, const char *member, const char *label,
                               double least) {
    LqProperty property = {member, LQ_TYPE_FLOAT, .label = label,
                           .constraint = LQ_CONSTRAINT_NOT_NEGATIVE};
    check_value(checker, &property, lq_value_from_number(least));
}

static double least_part(LqVec3 v) {
    return fmin(v.x, fmin(v.y, v.z));
}

static void check_path(const WorldChecker *checker, const char *member, const char *path) {
    if (path && !*path)
        report(checker, LQ_PROBLEM_BAD_VALUE, member, _("the path is empty"));
}

static void check_environment(const WorldChecker *checker, const LqWorldEnvironment *environment) {
    check_not_negative(checker, "environment.background", N_("Background"),
                       least_part(environment->background));
    check_not_negative(checker, "environment.ambient", N_("Ambient Light"),
                       least_part(environment->ambient));
    check_not_negative(checker, "environment.panorama_intensity", N_("Sky Intensity"),
                       environment->panorama_intensity);
    check_path(checker, "environment.panorama", environment->panorama);
    if (!(fabs(environment->exposure) <= MAX_EXPOSURE))
        report(checker, LQ_PROBLEM_BAD_VALUE, "environment.exposure",
               _("exposure is in stops, from -%d to %d"), MAX_EXPOSURE, MAX_EXPOSURE);
    if (environment->sky && environment->panorama)
        lq_problem_set_repair(
            report(checker, LQ_PROBLEM_CONFLICT, "environment.sky",
                   _("an environment has the built-in sky or a panorama, not both")),
            _("Remove \"sky\" or \"panorama\"."));
}

/* `holder` is as lq_channel_get takes it. A World file names these members as tracks do. */
static void check_group(const WorldChecker *checker, LqChannelGroup group, const void *holder) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++)
        if (lq_channels[channel].group == group)
            check_channel(checker, channel, lq_channel_get(channel, holder));
}

static void check_light(const WorldChecker *checker, const LqLight *light) {
    check_group(checker, LQ_GROUP_LIGHT, light);
    check_not_negative(checker, "light.radius", N_("Radius"), light->radius);
    if (!(0 <= light->angle && light->angle <= G_PI_2))
        report(checker, LQ_PROBLEM_BAD_VALUE, "light.angle", "%s",
               lq_phrase_with_label(
                   checker->problems,
                   lq_phrase(checker->problems,
                             _("a directional light's angle must be from 0 to pi/2 radians")),
                   _("Angular Size must be from 0° to 90°")));
    if (light->outer_cone > 0 &&
        (light->inner_cone >= light->outer_cone || light->outer_cone > G_PI_2))
        report(checker, LQ_PROBLEM_BAD_VALUE, "light.outer_cone", "%s",
               lq_phrase_with_label(
                   checker->problems,
                   lq_phrase(checker->problems, _("cones are radians from the axis, with 0 <= "
                                                  "inner_cone < outer_cone <= pi/2")),
                   _("Inner Cone must be less than Outer Cone, and both from 0° to 90°")));
}

static void check_surfaces(const WorldChecker *checker, const LqObject *object) {
    check_path(checker, "model", object->model);
    if (object->shape && object->model)
        lq_problem_set_repair(report(checker, LQ_PROBLEM_CONFLICT, "model",
                                     _("an object has a shape or a model, not both")),
                              _("Give one of them an object of its own."));
    if (object->scene && !object->model)
        report(checker, LQ_PROBLEM_BAD_VALUE, "scene",
               _("only an object with a \"model\" can name a scene"));
    if (object->variant && !object->model)
        report(checker, LQ_PROBLEM_BAD_VALUE, "variant",
               _("only an object with a \"model\" can name a variant"));
    if (object->material && object->model)
        lq_problem_set_repair(
            report(checker, LQ_PROBLEM_UNSUPPORTED, "material",
                   _("an object with a model cannot have a material, since the model has its own")),
            _("Bind the object in the sequence, and give the material channels base values."));
    if (object->material)
        check_group(checker, LQ_GROUP_MATERIAL, &object->material->factors);
}

static void check_object(const WorldChecker *checker, const LqObject *object) {
    if (!*object->id || strchr(object->id, '/'))
        report(checker, LQ_PROBLEM_BAD_VALUE, "id", _("an id cannot be empty or hold a \"/\""));
    if (lq_id_equal(object->id, LQ_STUDIO_LIGHT_ID))
        report(checker, LQ_PROBLEM_REPEATED, "id", _("this id belongs to the studio light"));
    check_channel(checker, LQ_CHANNEL_TRANSLATION, lq_value_from_vec3(object->local.translation));
    check_channel(checker, LQ_CHANNEL_ROTATION, lq_value_from_quat(object->local.rotation));
    check_channel(checker, LQ_CHANNEL_SCALE, lq_value_from_vec3(object->local.scale));
    check_surfaces(checker, object);
    if (object->light)
        check_light(checker, &object->light->light);
    LQ_EACH (property, object->properties) {
        g_autoptr(GError) error = NULL;
        if (lq_property_check_declaration(property, &error))
            continue;
        g_autofree char *member = g_strdup_printf("properties[\"%s\"]", property->path);
        report(checker, LQ_PROBLEM_BAD_VALUE, member, "%s", error->message);
    }
}

static GHashTable *index_objects(WorldChecker *checker) {
    GHashTable *by_id = g_hash_table_new(lq_id_hash, lq_id_equal);
    LQ_EACH (object, checker->file->objects) {
        checker->object = object;
        if (!g_hash_table_insert(by_id, (gpointer)object->id, (gpointer)object))
            lq_problem_set_repair(
                report(checker, LQ_PROBLEM_REPEATED, "id", _("two objects have this id")),
                _("Give one of them a new UUID."));
    }
    return by_id;
}

/* Visits each object once. A walk up the parents that returns to itself is a cycle. */
static void check_parents(WorldChecker *checker, GHashTable *by_id) {
    g_autoptr(GHashTable) visited_from = g_hash_table_new(NULL, NULL);
    LQ_EACH (start, checker->file->objects) {
        const LqObject *object = start;
        while (object && !g_hash_table_contains(visited_from, object)) {
            g_hash_table_insert(visited_from, (gpointer)object, (gpointer)start);
            checker->object = object;
            const char *parent = object->parent;
            object = parent ? g_hash_table_lookup(by_id, parent) : NULL;
            if (parent && !object)
                report(checker, LQ_PROBLEM_BAD_REFERENCE, "parent",
                       _("no object has the id \"%s\""), parent);
        }
        if (object && g_hash_table_lookup(visited_from, object) == start)
            lq_problem_add_id(
                report(checker, LQ_PROBLEM_CYCLE, "parent", _("the parent \"%s\" closes a cycle"),
                       lq_phrase_with_label(checker->problems, object->id,
                                            object->notes.name ? object->notes.name : object->id)),
                object->id);
    }
}

gboolean lq_world_file_check(const LqWorldFile *file, LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    WorldChecker checker = {file, problems};
    if (file->objects.count > LQ_MAX_NODES) {
        report(&checker, LQ_PROBLEM_LIMIT, "objects", _("a World holds at most %d objects"),
               LQ_MAX_NODES);
        return FALSE;
    }
    if (file->environment)
        check_environment(&checker, file->environment);
    LQ_EACH (object, file->objects) {
        checker.object = object;
        check_object(&checker, object);
    }
    g_autoptr(GHashTable) by_id = index_objects(&checker);
    check_parents(&checker, by_id);
    return lq_problems_count_errors(problems) == errors;
}
