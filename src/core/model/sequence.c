#include "model/sequence.h"

#include "base/source.h"
#include "model/part-list.h"
#include "model/part.h"

#define DEFAULT_SECONDS 4

LqSequence *lq_sequence_new_empty(const char *world_path) {
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *reference = lq_path_make_reference(NULL, world_path);
    return lq_sequence_new(&(LqSequence){
        .id = id,
        .world.path = reference,
        .ticks_per_second = LQ_DEFAULT_TICKS_PER_SECOND,
        .rate = {24, 1},
        .range = {0, DEFAULT_SECONDS * (LqTick)LQ_DEFAULT_TICKS_PER_SECOND},
    });
}

LqSequence *lq_sequence_new(const LqSequence *draft) {
    return lq_record_new(&lq_form_sequence, draft);
}

LqSequence *lq_sequence_ref(const LqSequence *sequence) {
    return lq_record_ref(sequence);
}

void lq_sequence_unref(LqSequence *sequence) {
    lq_record_unref(&lq_form_sequence, sequence);
}

gboolean lq_sequence_selects_camera(const LqSequence *sequence) {
    return sequence->cuts.count > 0 || sequence->gameplay_blends.count > 0;
}

LqClock lq_sequence_get_clock(const LqSequence *sequence) {
    return (LqClock){sequence->range.start, sequence->ticks_per_second, sequence->rate};
}

LqParts lq_sequence_get_parts(const LqSequence *sequence, LqPartKind kind) {
    LqParts parts;
    memcpy(&parts, (const char *)sequence + lq_part_types[kind].list, sizeof parts);
    return parts;
}

const char *lq_part_get_id(const void *part) {
    return *(const char *const *)part;
}

const void *lq_sequence_find(const LqSequence *sequence, LqPartKind kind, const char *id) {
    LqParts parts = lq_sequence_get_parts(sequence, kind);
    LQ_EACH (part, parts)
        if (g_strcmp0(lq_part_get_id(*part), id) == 0)
            return *part;
    return NULL;
}

const LqTrack *lq_sequence_find_track_for(const LqSequence *sequence, const char *binding,
                                          const char *channel) {
    const LqTrack *found = NULL;
    LQ_EACH (track, sequence->tracks)
        if (g_str_equal((*track)->binding, binding) && g_str_equal((*track)->channel, channel) &&
            (!found || (found->muted && !(*track)->muted)))
            found = *track;
    return found;
}

char *lq_sequence_make_id(const LqSequence *sequence, LqPartKind kind, const char *wanted) {
    g_autoptr(LqPartList) list = lq_part_list_new(sequence, kind);
    return lq_part_list_make_id(list, wanted);
}

LqSequence *lq_sequence_with_parts(const LqSequence *sequence, LqPartKind kind, LqParts parts) {
    LqSequence draft = *sequence;
    memcpy((char *)&draft + lq_part_types[kind].list, &parts, sizeof parts);
    return lq_sequence_new(&draft);
}

LqSequence *lq_sequence_replace(const LqSequence *sequence, LqPartKind kind, const char *id,
                                const void *draft) {
    const LqForm *form = lq_part_get_form(kind);
    void *part = draft ? lq_record_new(form, draft) : NULL;
    const void *replaced = lq_sequence_find(sequence, kind, id);
    LqParts old = lq_sequence_get_parts(sequence, kind);
    g_autofree const void **items = g_new(const void *, old.count + 1);
    guint count = 0;
    LQ_EACH (each, old)
        if (*each != replaced || part)
            items[count++] = *each == replaced ? part : *each;
    if (!replaced && part)
        items[count++] = part;
    LqSequence *revision = lq_sequence_with_parts(sequence, kind, (LqParts){items, count});
    if (part)
        lq_record_unref(form, part);
    return revision;
}

LqSequence *lq_sequence_with(const LqSequence *sequence, LqPartKind kind, const void *draft) {
    return lq_sequence_replace(sequence, kind, lq_part_get_id(draft), draft);
}

LqSequence *lq_sequence_without(const LqSequence *sequence, LqPartKind kind, const char *id) {
    return lq_sequence_replace(sequence, kind, id, NULL);
}
