#include "change-summary.h"

#include "edit/draft.h"
#include "edit/timebase.h"

static guint count_elements(LqPartKind part, const void *item) {
    if (!item)
        return 0;
    return part == LQ_PART_TRACK  ? ((const LqTrack *)item)->keys.count
           : part == LQ_PART_PATH ? ((const LqPath *)item)->points.count
                                  : ((const LqRail *)item)->distance_keys.count;
}

static LqInterpolation find_usual_span(const LqTrack *track, LqRange range) {
    guint counts[LQ_INTERPOLATION_EASE_IN_OUT + 1] = {0};
    LqInterpolation usual = LQ_INTERPOLATION_LINEAR;
    LQ_EACH (key, track->keys) {
        LqInterpolation span = key->interpolation ? key->interpolation : LQ_INTERPOLATION_LINEAR;
        if (key->tick >= range.start && key->tick < range.end && ++counts[span] > counts[usual])
            usual = span;
    }
    return usual;
}

static void add_written(GArray *changes, const LqSequence *before, const LqSequence *after,
                        LqPartKind part, const char *id, LqRange range) {
    if (!id)
        return;
    const void *old = lq_sequence_find(before, part, id), *new = lq_sequence_find(after, part, id);
    LqChange change = {old ? LQ_CHANGE_REPLACED : LQ_CHANGE_ADDED, part, g_strdup(id),
                       count_elements(part, old), count_elements(part, new)};
    if (part == LQ_PART_TRACK) {
        change.interpolation = find_usual_span(new, range);
        change.kind = ((const LqTrack *)new)->muted ? LQ_CHANGE_MUTED : change.kind;
    }
    g_array_append_val(changes, change);
}

static void add_removed(GArray *changes, const LqSequence *before, const LqSequence *after,
                        LqPartKind part) {
    LqParts parts = lq_sequence_get_parts(before, part);
    LQ_EACH (item, parts)
        if (!lq_sequence_find(after, part, lq_part_get_id(*item)))
            g_array_append_vals(changes,
                                &(LqChange){LQ_CHANGE_REMOVED, part,
                                            g_strdup(lq_part_get_id(*item)),
                                            count_elements(part, *item)},
                                1);
}

static void clear_change(gpointer change) {
    g_free(((LqChange *)change)->id);
}

GArray *lq_changes_list(const LqSequence *before, const LqSequence *after,
                        const LqProvenance *provenance) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(LqChange));
    g_array_set_clear_func(changes, clear_change);
    LQ_EACH (product, provenance->products) {
        add_written(changes, before, after, LQ_PART_PATH, product->path, provenance->range);
        add_written(changes, before, after, LQ_PART_RAIL, product->rail, provenance->range);
        add_written(changes, before, after, LQ_PART_TRACK, product->track, provenance->range);
    }
    LQ_EACH (product, provenance->products)
        add_written(changes, before, after, LQ_PART_TRACK, product->original, provenance->range);
    add_removed(changes, before, after, LQ_PART_TRACK);
    add_removed(changes, before, after, LQ_PART_RAIL);
    add_removed(changes, before, after, LQ_PART_PATH);
    return changes;
}

static char *describe_size(const LqSequence *sequence, const LqChange *change) {
    guint count = change->count;
    const LqTrack *track = lq_sequence_find(sequence, LQ_PART_TRACK, change->id);
    if (change->part == LQ_PART_PATH)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u point", "%u points", count), count);
    if (change->part == LQ_PART_RAIL)
        return g_strdup(count > 0 ? _("keyed distance") : _("constant speed"));
    if (track->aim)
        return g_strdup_printf(_("aims at “%s”"), track->aim->target);
    if (track->rails.count > 0 && count <= 2)
        return g_strdup(_("follows a rail"));
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u key, %s", "%u keys, %s", count), count,
                           lq_form_interpolation.choices[change->interpolation]);
}

static void describe_change(GString *text, const LqSequence *sequence, const LqChange *change) {
    const char *noun = lq_part_get_noun(change->part);
    if (change->kind == LQ_CHANGE_REMOVED) {
        g_string_append_printf(text, _("Removes the %s “%s”\n"), noun, change->id);
        return;
    }
    g_autofree char *size = describe_size(sequence, change);
    if (change->kind == LQ_CHANGE_MUTED)
        g_string_append_printf(text, _("Keeps what was there in the muted track “%s”: %s\n"),
                               change->id, size);
    else if (change->kind == LQ_CHANGE_ADDED)
        g_string_append_printf(text, _("Adds the %s “%s”: %s\n"), noun, change->id, size);
    else
        g_string_append_printf(text, _("Replaces the %s “%s”: %s\n"), noun, change->id, size);
}

char *lq_generated_describe(const LqGenerated *generated) {
    LqClock clock = lq_sequence_get_clock(generated->sequence);
    LqRange range = generated->provenance->range;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, _("Frames %g to %g (%.4g s)\n"),
                           lq_clock_time_to_frames(&clock, lq_time_from_tick(range.start)),
                           lq_clock_time_to_frames(&clock, lq_time_from_tick(range.end)),
                           (double)(range.end - range.start) / (double)clock.ticks_per_second);
    for (guint i = 0; i < generated->changes->len; i++)
        describe_change(text, generated->sequence, &g_array_index(generated->changes, LqChange, i));
    if (!isnan(generated->position_error))
        g_string_append_printf(text, _("Largest error in position: %.3g mm\n"),
                               round(generated->position_error * 1e9) / 1e6);
    if (!isnan(generated->angle_error))
        g_string_append_printf(text, _("Largest error in angle: %.3g°\n"),
                               round(lq_degrees(generated->angle_error) * 1e6) / 1e6);
    for (guint i = 0; i < generated->notes->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)generated->notes->pdata[i]);
    return g_strchomp(g_string_free(text, FALSE));
}
