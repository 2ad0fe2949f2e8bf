#include "model/sequence.h"

#define DEFAULT_SECONDS 4

static const gsize part_offsets[LQ_PART_COUNT] = {
    [LQ_PART_BINDING] = offsetof(LqSequence, bindings),
    [LQ_PART_TRACK] = offsetof(LqSequence, tracks),
    [LQ_PART_CUT] = offsetof(LqSequence, cuts),
    [LQ_PART_PATH] = offsetof(LqSequence, paths),
    [LQ_PART_RAIL] = offsetof(LqSequence, rails),
    [LQ_PART_INSTANCE] = offsetof(LqSequence, instances),
    [LQ_PART_GAMEPLAY_BLEND] = offsetof(LqSequence, gameplay_blends),
    [LQ_PART_MARKER] = offsetof(LqSequence, markers),
    [LQ_PART_PROVENANCE] = offsetof(LqSequence, provenance),
};

LqSequence *lq_sequence_new_empty(const char *world_path) {
    g_autofree char *id = g_uuid_string_random();
    return lq_sequence_new(&(LqSequence){
        .id = id,
        .world.path = world_path,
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

LqClock lq_sequence_get_clock(const LqSequence *sequence) {
    return (LqClock){sequence->range.start, sequence->ticks_per_second, sequence->rate};
}

LqParts lq_sequence_get_parts(const LqSequence *sequence, LqPartKind part) {
    LqParts parts;
    memcpy(&parts, (const char *)sequence + part_offsets[part], sizeof parts);
    return parts;
}

const char *lq_part_get_id(const void *item) {
    return *(const char *const *)item;
}

static const LqField *get_field(LqPartKind part) {
    const LqField *field = lq_form_sequence.fields;
    while (field->offset != part_offsets[part])
        field++;
    return field;
}

const LqForm *lq_part_get_form(LqPartKind part) {
    return get_field(part)->form->element->element;
}

const char *lq_part_get_member(LqPartKind part) {
    return get_field(part)->name;
}

const void *lq_sequence_find(const LqSequence *sequence, LqPartKind part, const char *id) {
    LqParts parts = lq_sequence_get_parts(sequence, part);
    LQ_EACH (item, parts)
        if (g_strcmp0(lq_part_get_id(*item), id) == 0)
            return *item;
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

char *lq_sequence_make_id(const LqSequence *sequence, LqPartKind part, const char *wanted) {
    g_autofree char *stem = g_strdelimit(g_strdup(wanted && *wanted ? wanted : "item"), "/", '-');
    char *id = g_strdup(stem);
    for (guint number = 2; lq_sequence_find(sequence, part, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s-%u", stem, number);
    }
    return id;
}

LqSequence *lq_sequence_with_parts(const LqSequence *sequence, LqPartKind part, LqParts parts) {
    LqSequence draft = *sequence;
    memcpy((char *)&draft + part_offsets[part], &parts, sizeof parts);
    return lq_sequence_new(&draft);
}

/* With `item`, or nothing, in place of the first part called `id`, or after the last. */
static LqSequence *replace(const LqSequence *sequence, LqPartKind part, const char *id,
                           const void *item) {
    LqParts old = lq_sequence_get_parts(sequence, part);
    const void *replaced = lq_sequence_find(sequence, part, id);
    g_autofree const void **items = g_new(const void *, old.count + 1);
    guint count = 0;
    LQ_EACH (each, old)
        if (*each != replaced || item)
            items[count++] = *each == replaced ? item : *each;
    if (!replaced && item)
        items[count++] = item;
    return lq_sequence_with_parts(sequence, part, (LqParts){items, count});
}

LqSequence *lq_sequence_with(const LqSequence *sequence, LqPartKind part, const void *draft) {
    void *item = lq_record_new(lq_part_get_form(part), draft);
    LqSequence *revision = replace(sequence, part, lq_part_get_id(item), item);
    lq_record_unref(lq_part_get_form(part), item);
    return revision;
}

LqSequence *lq_sequence_without(const LqSequence *sequence, LqPartKind part, const char *id) {
    return replace(sequence, part, id, NULL);
}
