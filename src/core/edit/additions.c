#include "edit/additions.h"

#include "base/source.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "eval/labels.h"

#define TITLE_SECONDS 3

LqSequence *lq_edit_add_aim(const LqPlan *plan, const LqSequence *sequence, const char *binding,
                            const char *channel, const char *target, const LqVec3 *offset,
                            LqProblems *problems) {
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    const LqTrack *track = lq_sequence_find_track_for(sequence, binding, channel);
    gboolean is_in_use = track && (track->keys.count > 0 || track->rails.count > 0);
    if (is_in_use)
        lq_edit_advance(&result, lq_edit_set_muted(result, track->id, TRUE, problems));
    if (!track || is_in_use || track->muted) {
        if (!lq_edit_advance(&result, lq_edit_add_track(result, binding, channel, problems)))
            return NULL;
        track = result->tracks.items[result->tracks.count - 1];
    }
    LqAim aim = track->aim ? *track->aim : (LqAim){0};
    aim.target = target;
    if (!track->aim && lq_channel_find(channel) == LQ_CHANNEL_ROTATION) {
        const LqNode *node = lq_plan_find_node(plan, binding);
        aim.heading = lq_node_get_heading(node);
        aim.axes = aim.heading != 0 && node->model != LQ_NONE ? LQ_AXES_MODEL : LQ_AXES_OWN;
    }
    if (offset || !track->aim) {
        aim.offset = offset ? *offset : (LqVec3){0};
        aim.offset_units = LQ_OFFSET_METRES;
    }
    return lq_edit_put_item(result, (LqItem){LQ_ITEM_AIM, track->id}, &aim, problems);
}

static char *name_after_file(const LqSequence *sequence, LqPartKind kind, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    name[strcspn(name, ".")] = '\0';
    return lq_sequence_make_id(sequence, kind,
                               *name                         ? name
                               : kind == LQ_PART_SUBSEQUENCE ? "sequence"
                                                             : lq_part_types[kind].id_stem);
}

LqSequence *lq_edit_add_subsequence(const LqSequence *sequence, const char *path,
                                    const LqSequence *child, LqTime time, LqProblems *problems) {
    if (g_strcmp0(sequence->file, path) == 0)
        return lq_edit_refuse(problems, LQ_PROBLEM_CYCLE, NULL, _("Choose another file"),
                              _("A sequence cannot contain itself"));
    g_autofree char *id = name_after_file(sequence, LQ_PART_SUBSEQUENCE, path);
    g_autofree char *reference = lq_path_make_reference(sequence->file, path);
    LqSubsequence instance = lq_default_subsequence;
    instance.id = id;
    instance.path = reference;
    instance.child = child;

    g_autoptr(LqSequence) result = lq_edit_fit_time(sequence, time, &instance.start, problems);
    if (!result)
        return NULL;
    LqTime length = lq_time_from_tick(child->range.end - child->range.start);
    if (!lq_time_scale(length, lq_ratio_new(result->ticks_per_second, child->ticks_per_second),
                       &length) ||
        !g_uint64_checked_mul(&instance.start, instance.start, length.den))
        return lq_edit_refuse_time(problems);
    if (!lq_edit_advance(&result, lq_edit_fit_time(result, length, &instance.duration, problems)))
        return NULL;
    return lq_sequence_with(result, LQ_PART_SUBSEQUENCE, &instance);
}

LqSequence *lq_edit_add_sound(const LqSequence *sequence, const char *path, LqRatio seconds,
                              LqTime time, LqProblems *problems) {
    g_autofree char *id = name_after_file(sequence, LQ_PART_SOUND, path);
    g_autofree char *reference = lq_path_make_reference(sequence->file, path);
    LqSound sound = lq_default_sound;
    sound.id = id;
    sound.path = reference;
    LqTime length;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, time, &sound.start, problems);
    if (!fitted)
        return NULL;
    if (!lq_time_scale(lq_time_from_tick(fitted->ticks_per_second), seconds, &length))
        return lq_edit_refuse_time(problems);
    sound.duration = lq_time_ceil(length);
    return lq_sequence_with(fitted, LQ_PART_SOUND, &sound);
}

LqSequence *lq_edit_add_title(const LqSequence *sequence, const char *text, const char *image,
                              LqTime time, LqProblems *problems) {
    LqTitle title = lq_default_title;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, time, &title.range.start, problems);
    if (!fitted)
        return NULL;
    g_autofree char *id = image ? name_after_file(fitted, LQ_PART_TITLE, image)
                                : g_strdup(lq_edit_make_new_id(fitted, LQ_PART_TITLE));
    g_autofree char *reference = image ? lq_path_make_reference(sequence->file, image) : NULL;
    title.id = id;
    title.text = text;
    title.image = reference;
    title.shadow = text != NULL;
    title.range.end = title.range.start + lq_sequence_round_seconds(fitted, TITLE_SECONDS);
    return lq_sequence_with(fitted, LQ_PART_TITLE, &title);
}

/* The range's length over `parts`, rounded down to whole frames if a frame is whole ticks. */
static LqTick divide_range(const LqSequence *sequence, LqRange range, guint parts) {
    LqClock clock = lq_sequence_get_clock(sequence);
    LqTick share = (range.end - range.start) / parts;
    LqRatio period;
    if (lq_clock_get_period(&clock, &period) && period.den == 1 && share >= period.num)
        share -= share % period.num;
    return share;
}

/* Sets whichever of the four edges the kind has. */
static void set_span(LqItemKind kind, void *draft, LqRange range, LqTick blend) {
    LqTick edges[] = {range.start, range.start + blend, range.end - blend, range.end};
    for (LqEdge edge = 0; edge < G_N_ELEMENTS(edges); edge++)
        if (lq_part_has_edge(kind, edge))
            lq_part_set_edge(kind, draft, edge, edges[edge]);
}

LqSequence *lq_edit_add_part(const LqSequence *sequence, LqPartKind kind, LqTime start, LqTick end,
                             const char *const *targets, LqProblems *problems) {
    const LqForm *form = lq_part_get_form(kind);
    g_autofree void *draft =
        form->defaults ? g_memdup2(form->defaults, form->size) : g_malloc0(form->size);
    LQ_EACH (reference, lq_part_types[kind].references) {
        if (!lq_edit_require(sequence, reference->target, *targets, problems))
            return NULL;
        G_STRUCT_MEMBER(const char *, draft, lq_part_find_member(kind, reference->member)->offset) =
            *targets++;
    }
    LqRange range;
    if (!g_uint64_checked_mul(&range.end, end, start.den))
        return lq_edit_refuse_time(problems);
    LqSequence *result = lq_edit_fit_time(sequence, start, &range.start, problems);
    if (!result)
        return NULL;
    set_span(kind, draft, range, divide_range(result, range, 4));
    lq_edit_put_new(&result, kind, draft);
    return result;
}

LqValue lq_type_get_neutral_value(LqType type) {
    if (type == LQ_TYPE_COLOR)
        return lq_value_from_vec3((LqVec3){1, 1, 1});
    if (type == LQ_TYPE_QUATERNION)
        return lq_value_from_quat(LQ_QUAT_IDENTITY);
    return type == LQ_TYPE_ENUM ? lq_value_from_name("") : (LqValue){lq_type_get_shape(type)};
}

/* Elements start with their name. */
static gboolean has_element(const LqSequence *sequence, LqItem list, const char *name) {
    const char *const *other;
    for (guint i = 0; (other = lq_item_find_nth(sequence, &list, i)); i++)
        if (g_str_equal(*other, name))
            return TRUE;
    return FALSE;
}

/* A free name such as "control-2". The caller frees it. */
static char *make_element_name(const LqSequence *sequence, LqItem list) {
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s-%u", lq_part_types[list.kind].id_stem, number);
        if (!has_element(sequence, list, name))
            return g_steal_pointer(&name);
    }
}

static LqSequence *add_parameter(const LqSequence *sequence, LqItem item, LqProblems *problems) {
    g_autofree char *name = make_element_name(sequence, item);
    LqParameter parameter = {name, LQ_TYPE_FLOAT, lq_value_from_number(0)};
    return lq_edit_put_item(sequence, item, &parameter, problems);
}

/* The new point repeats the last segment's direction and length. */
static LqSequence *add_point(const LqSequence *sequence, const LqPath *path, LqItem item,
                             LqProblems *problems) {
    guint count = path->points.count;
    LqVec3 last = count > 0 ? path->points.items[count - 1] : (LqVec3){0};
    LqVec3 step = count > 1 ? lq_vec3_sub(last, path->points.items[count - 2]) : (LqVec3){0, 0, -1};
    LqVec3 point = lq_vec3_add(last, step);
    return lq_edit_put_item(sequence, item, &point, problems);
}

static LqSequence *add_override(const LqSequence *sequence, const LqSubsequence *instance,
                                LqItem item, LqProblems *problems) {
    LQ_EACH (child, instance->child->bindings)
        LQ_EACH (parent, sequence->bindings)
            if (!has_element(sequence, item, (*child)->id) &&
                ((*child)->kind == LQ_BINDING_CAMERA) == ((*parent)->kind == LQ_BINDING_CAMERA))
                return lq_edit_put_item(
                    sequence, item, &(LqBindingOverride){(*child)->id, (*parent)->id}, problems);
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, item.id,
                          _("Bind a camera or an object here first"),
                          _("The sub-sequence “%s” has no binding left to override"),
                          lq_name_part(problems, LQ_PART_SUBSEQUENCE, item.id));
}

static gboolean is_passed(const LqSubsequence *instance, const char *name, const LqTrack *track) {
    LQ_EACH (argument, instance->arguments)
        if (g_str_equal(argument->name, name) &&
            (argument->track ? g_str_equal(argument->track, track->id)
                             : g_strcmp0(argument->binding, track->binding) == 0))
            return TRUE;
    return FALSE;
}

static gboolean uses_parameter(const LqTrack *track, const char *name) {
    LQ_EACH (key, track->keys)
        if (g_strcmp0(key->parameter, name) == 0)
            return TRUE;
    return FALSE;
}

static LqSequence *add_argument(const LqSequence *sequence, const LqSubsequence *instance,
                                LqItem item, LqProblems *problems) {
    LQ_EACH (parameter, instance->child->parameters)
        LQ_EACH (track, instance->child->tracks)
            if (uses_parameter(*track, parameter->name) &&
                !is_passed(instance, parameter->name, *track))
                return lq_edit_put_item(sequence, item,
                                        &(LqArgument){parameter->name, parameter->type,
                                                      parameter->fallback, .track = (*track)->id},
                                        problems);
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, item.id,
                          _("Enter it, declare a parameter and give that to a key"),
                          _("The sub-sequence “%s” has no parameter left to set"),
                          lq_name_part(problems, LQ_PART_SUBSEQUENCE, item.id));
}

/* An element with a time span takes the second half of the last one, or all of its owner. */
static LqSequence *add_span(const LqSequence *sequence, LqRange whole, LqItem item,
                            LqProblems *problems) {
    g_autofree char *id = make_element_name(sequence, item);
    g_autofree const char **draft = g_malloc0(lq_part_get_form(item.kind)->size);
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    LqItem last = {item.kind, item.id, item.at - 1};
    LqItemDraft shortened;
    if (item.at > 0 && lq_item_copy(sequence, last, &shortened, problems)) {
        whole = lq_part_get_span(item.kind, &shortened);
        whole.start += divide_range(sequence, whole, 2);
        lq_part_set_edge(item.kind, &shortened, LQ_EDGE_END, whole.start);
        lq_edit_advance(&result, lq_edit_put_item(sequence, last, &shortened, problems));
    }
    *draft = id;
    set_span(item.kind, draft, whole, 0);
    return lq_edit_put_item(result, item, draft, problems);
}

static LqSequence *add_to_instance(const LqSequence *sequence, const LqSubsequence *instance,
                                   LqItem item, LqProblems *problems) {
    if (!instance->child)
        return lq_edit_refuse(problems, LQ_PROBLEM_UNREADABLE, item.id, _("Restore its file"),
                              _("“%s” could not be read"), instance->path);
    return item.kind == LQ_ITEM_OVERRIDE ? add_override(sequence, instance, item, problems)
                                         : add_argument(sequence, instance, item, problems);
}

LqSequence *lq_edit_add_element(const LqSequence *sequence, LqItem list, LqProblems *problems) {
    list.at = 0;
    while (lq_item_find(sequence, list))
        list.at++;
    if (list.kind == LQ_ITEM_PARAMETER)
        return add_parameter(sequence, list, problems);
    LqPartKind kind = lq_part_types[list.kind].owner;
    const void *owner = lq_edit_require(sequence, kind, list.id, problems);
    if (!owner)
        return NULL;
    if (lq_part_has_edge(list.kind, LQ_EDGE_END))
        return add_span(sequence, lq_part_get_span(kind, owner), list, problems);
    return kind == LQ_PART_PATH ? add_point(sequence, owner, list, problems)
                                : add_to_instance(sequence, owner, list, problems);
}
