#include "edit/references.h"

#include "edit/draft.h"
#include "edit/item.h"
#include "edit/lane.h"

/* A member of one part that must name another. */
typedef struct {
    LqPartKind holder, target;
    gsize offset;
} Reference;

static const Reference references[] = {
    {LQ_PART_TRACK, LQ_PART_BINDING, offsetof(LqTrack, binding)},
    {LQ_PART_CUT, LQ_PART_BINDING, offsetof(LqCut, camera)},
    {LQ_PART_CUT, LQ_PART_INSTANCE, offsetof(LqCut, subsequence)},
    {LQ_PART_RAIL, LQ_PART_PATH, offsetof(LqRail, path)},
    {LQ_PART_GAMEPLAY_BLEND, LQ_PART_BINDING, offsetof(LqGameplayBlend, gameplay_camera)},
    {LQ_PART_GAMEPLAY_BLEND, LQ_PART_BINDING, offsetof(LqGameplayBlend, cinematic_camera)},
    {LQ_PART_PROVENANCE, LQ_PART_BINDING, offsetof(LqProvenance, binding)},
};

/* Follows every reference to one part, to point it at `new_id` or, for NULL, to take it away. */
typedef struct {
    LqSequence **revision;
    LqPartKind part;
    const char *id, *new_id;
    GString *losses;
} Sweep;

static void sweep_references(const Sweep *sweep);

static gboolean is_swept(const Sweep *sweep, const char *id) {
    return g_strcmp0(id, sweep->id) == 0;
}

static void close_gap(LqSequence **revision, LqRange gap) {
    const LqCut *before = NULL, *after = NULL;
    LQ_EACH (cut, (*revision)->cuts) {
        before = (*cut)->range.end == gap.start ? *cut : before;
        after = (*cut)->range.start == gap.end ? *cut : after;
    }
    if (!before && !after)
        return;
    LqCut draft = before ? *before : *after;
    if (before) {
        draft.range.end = gap.end;
    } else {
        draft.range.start = gap.start;
        draft.blend = 0;
    }
    lq_edit_put(revision, LQ_PART_CUT, &draft);
}

static void remove_part(LqSequence **revision, LqPartKind part, const char *id, GString *losses) {
    g_autoptr(LqSequence) before = lq_sequence_ref(*revision);
    const void *found = lq_sequence_find(before, part, id);
    lq_edit_advance(revision, lq_sequence_without(before, part, id));
    if (part == LQ_PART_CUT)
        close_gap(revision, ((const LqCut *)found)->range);
    sweep_references(&(Sweep){revision, part, id, NULL, losses});
}

static void lose_part(const Sweep *sweep, LqPartKind part, const void *found) {
    const char *id = lq_part_get_id(found);
    guint keys = part == LQ_PART_TRACK ? ((const LqTrack *)found)->keys.count : 0;
    if (keys > 0)
        g_string_append_printf(sweep->losses,
                               g_dngettext(GETTEXT_PACKAGE, "the track “%s”, with %u key\n",
                                           "the track “%s”, with %u keys\n", keys),
                               id, keys);
    else
        g_string_append_printf(sweep->losses, _("the %s “%s”\n"), lq_part_get_noun(part), id);
    remove_part(sweep->revision, part, id, sweep->losses);
}

static void sweep_member(const Sweep *sweep, const Reference *reference) {
    g_autoptr(LqSequence) before = lq_sequence_ref(*sweep->revision);
    LqParts holders = lq_sequence_get_parts(before, reference->holder);
    LQ_EACH (each, holders) {
        if (!is_swept(sweep, G_STRUCT_MEMBER(const char *, *each, reference->offset)))
            continue;
        /* An earlier removal may have changed it. */
        const void *now =
            lq_sequence_find(*sweep->revision, reference->holder, lq_part_get_id(*each));
        LqItemDraft draft;
        if (!now)
            continue;
        if (!sweep->new_id) {
            lose_part(sweep, reference->holder, *each);
            continue;
        }
        memcpy(&draft, now, lq_part_get_form(reference->holder)->size);
        G_STRUCT_MEMBER(const char *, &draft, reference->offset) = sweep->new_id;
        lq_edit_put(sweep->revision, reference->holder, &draft);
    }
}

static void sweep_aim(const Sweep *sweep, const LqTrack *track) {
    if (!track->aim || !is_swept(sweep, track->aim->target))
        return;
    if (!sweep->new_id) {
        lose_part(sweep, LQ_PART_TRACK, track);
        return;
    }
    LqAim aim = *track->aim;
    LqTrack draft = *track;
    aim.target = sweep->new_id;
    draft.aim = &aim;
    lq_edit_put(sweep->revision, LQ_PART_TRACK, &draft);
}

static void sweep_overrides(const Sweep *sweep, const LqInstance *instance) {
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqBindingOverride *kept = LQ_SCRATCH_COPY(scratch, instance->binding_overrides, 0);
    LqInstance draft = *instance;
    draft.binding_overrides.items = kept;
    draft.binding_overrides.count = 0;
    gboolean has_changed = FALSE;
    LQ_EACH (override, instance->binding_overrides) {
        gboolean is_hit = is_swept(sweep, override->parent);
        has_changed |= is_hit;
        if (is_hit && !sweep->new_id)
            g_string_append_printf(sweep->losses, _("the override of “%s” in “%s”\n"),
                                   override->child, instance->id);
        else
            kept[draft.binding_overrides.count++] =
                (LqBindingOverride){override->child, is_hit ? sweep->new_id : override->parent};
    }
    if (has_changed)
        lq_edit_put(sweep->revision, LQ_PART_INSTANCE, &draft);
}

static void sweep_rail_users(const Sweep *sweep, const LqTrack *track) {
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    const char **rails = LQ_SCRATCH_COPY(scratch, track->rails, 0);
    LqKey *keys = LQ_SCRATCH_COPY(scratch, track->keys, 0);
    LqTrack draft = *track;
    draft.rails = (LqTexts){rails, 0};
    draft.keys = (LqKeys){keys, 0};
    guint hits = 0;
    LQ_EACH (rail, track->rails) {
        hits += is_swept(sweep, *rail) ? 1 : 0;
        if (!is_swept(sweep, *rail) || sweep->new_id)
            rails[draft.rails.count++] = is_swept(sweep, *rail) ? sweep->new_id : *rail;
    }
    LQ_EACH (key, track->keys) {
        keys[draft.keys.count] = *key;
        if (is_swept(sweep, key->rail)) {
            hits++;
            keys[draft.keys.count].rail = sweep->new_id;
        }
        draft.keys.count += !is_swept(sweep, key->rail) || sweep->new_id;
    }
    if (draft.keys.count < track->keys.count)
        g_string_append_printf(sweep->losses, _("the keys of “%s” that are locked to “%s”\n"),
                               track->id, sweep->id);
    if (hits > 0)
        lq_edit_put(sweep->revision, LQ_PART_TRACK, &draft);
}

static gboolean follow_rename(const Sweep *sweep, LqPartKind part, const char **id) {
    gboolean is_hit = sweep->part == part && is_swept(sweep, *id);
    *id = is_hit ? sweep->new_id : *id;
    return is_hit;
}

/* A product whose original is removed cannot be taken back, so it becomes the user's own. */
static void sweep_products(const Sweep *sweep, const LqProvenance *provenance) {
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqGeneratedPart *kept = LQ_SCRATCH_COPY(scratch, provenance->products, 0);
    LqProvenance draft = *provenance;
    draft.products.items = kept;
    draft.products.count = 0;
    gboolean has_changed = FALSE;
    LQ_EACH (each, provenance->products) {
        LqGeneratedPart product = *each;
        gboolean is_hit = follow_rename(sweep, LQ_PART_TRACK, &product.track) ||
                          follow_rename(sweep, LQ_PART_TRACK, &product.original) ||
                          follow_rename(sweep, LQ_PART_PATH, &product.path) ||
                          follow_rename(sweep, LQ_PART_RAIL, &product.rail);
        has_changed |= is_hit;
        if (!is_hit || sweep->new_id)
            kept[draft.products.count++] = product;
    }
    if (has_changed)
        lq_edit_put(sweep->revision, LQ_PART_PROVENANCE, &draft);
}

static void sweep_references(const Sweep *sweep) {
    for (guint i = 0; i < G_N_ELEMENTS(references); i++)
        if (references[i].target == sweep->part)
            sweep_member(sweep, &references[i]);

    g_autoptr(LqSequence) before = lq_sequence_ref(*sweep->revision);
    if (sweep->part == LQ_PART_BINDING) {
        LQ_EACH (track, before->tracks)
            sweep_aim(sweep, *track);
        LQ_EACH (instance, before->instances)
            sweep_overrides(sweep, *instance);
    } else if (sweep->part == LQ_PART_RAIL) {
        LQ_EACH (track, before->tracks)
            sweep_rail_users(sweep, *track);
    }
    LQ_EACH (provenance, before->provenance)
        sweep_products(sweep, *provenance);
}

LqSequence *lq_edit_remove(const LqSequence *sequence, LqPartKind part, const char *id,
                           LqProblems *problems) {
    if (!lq_edit_require(sequence, part, id, problems))
        return NULL;
    g_autoptr(GString) losses = g_string_new(NULL);
    LqSequence *result = lq_sequence_ref(sequence);
    remove_part(&result, part, id, losses);
    return result;
}

char *lq_edit_describe_removal(const LqSequence *sequence, LqPartKind part, const char *id) {
    if (!lq_sequence_find(sequence, part, id))
        return NULL;
    g_autoptr(GString) losses = g_string_new(NULL);
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    remove_part(&result, part, id, losses);
    return losses->len > 0 ? g_strndup(losses->str, losses->len - 1) : NULL;
}

static LqSequence *with_id(const LqSequence *sequence, LqPartKind part, const void *found,
                           const char *id) {
    const LqForm *form = lq_part_get_form(part);
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    const char **draft = lq_scratch_copy(scratch, found, form->size, 1, 0);
    *draft = id;
    void *renamed = lq_record_new(form, draft);
    LqParts parts = lq_sequence_get_parts(sequence, part);
    const void **items = LQ_SCRATCH_COPY(scratch, parts, 0);
    for (guint i = 0; i < parts.count; i++)
        items[i] = items[i] == found ? renamed : items[i];
    LqSequence *result = lq_sequence_with_parts(sequence, part, (LqParts){items, parts.count});
    lq_record_unref(form, renamed);
    return result;
}

LqSequence *lq_edit_rename(const LqSequence *sequence, LqPartKind part, const char *id,
                           const char *new_id, LqProblems *problems) {
    const void *found = lq_edit_require(sequence, part, id, problems);
    if (!found)
        return NULL;
    if (!*new_id || strchr(new_id, '/'))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, id, _("Choose another id"),
                              _("An id cannot be empty, or hold a “/”"));
    if (!g_str_equal(id, new_id) && lq_sequence_find(sequence, part, new_id))
        return lq_edit_refuse(problems, LQ_PROBLEM_REPEATED, id, _("Choose another id"),
                              _("There is already a %s “%s”"), lq_part_get_noun(part), new_id);
    LqSequence *result = with_id(sequence, part, found, new_id);
    sweep_references(&(Sweep){&result, part, id, new_id});
    return result;
}

static gboolean repoint_keys(LqScratch *scratch, LqKeys *keys, const LqParameter *parameter,
                             const char *name) {
    LqKey *copy = LQ_SCRATCH_COPY(scratch, *keys, 0);
    gboolean has_changed = FALSE;
    for (LqKey *key = copy; key < copy + keys->count; key++)
        if (g_strcmp0(key->parameter, parameter->name) == 0) {
            key->parameter = name;
            key->value = name ? key->value : parameter->fallback;
            has_changed = TRUE;
        }
    keys->items = copy;
    return has_changed;
}

/* `name` is the parameter's new one, or NULL to remove it. */
static LqSequence *repoint_parameter(const LqSequence *sequence, guint index, const char *name,
                                     LqProblems *problems) {
    LqItem item = {LQ_ITEM_PARAMETER, NULL, index};
    LqItemDraft old;
    if (!lq_item_copy(sequence, item, &old, problems))
        return NULL;
    LqParameter renamed = old.parameter;
    renamed.name = name;
    LqSequence *result = lq_edit_put_item(sequence, item, name ? &renamed : NULL, problems);
    g_autoptr(GArray) lanes = lq_sequence_list_lanes(sequence);
    for (guint i = 0; i < lanes->len; i++) {
        g_autoptr(LqScratch) scratch = lq_scratch_new();
        LqLane lane = g_array_index(lanes, LqLane, i);
        g_autofree char *lane_name = lq_lane_get_name(&lane);
        LqKeys keys = lane.keys;
        /* Found again, since an edit of the lane before may have replaced the part of both. */
        if (repoint_keys(scratch, &keys, &old.parameter, name) &&
            lq_lane_find(result, lane_name, &lane))
            lq_edit_advance(&result, lq_lane_with_keys(result, &lane, keys));
    }
    return result;
}

LqSequence *lq_edit_remove_parameter(const LqSequence *sequence, guint index,
                                     LqProblems *problems) {
    return repoint_parameter(sequence, index, NULL, problems);
}

LqSequence *lq_edit_rename_parameter(const LqSequence *sequence, guint index, const char *name,
                                     LqProblems *problems) {
    gboolean is_taken = FALSE;
    for (guint i = 0; i < sequence->parameters.count; i++)
        is_taken |= i != index && g_str_equal(sequence->parameters.items[i].name, name);
    if (!*name || is_taken)
        return lq_edit_refuse(problems, LQ_PROBLEM_REPEATED, name, _("Choose another name"),
                              _("A parameter needs a name of its own"));
    return repoint_parameter(sequence, index, name, problems);
}
