#include "edit/item.h"

#include "edit/draft.h"
#include "edit/keys.h"

/* Where a kind of item lives. A list has an owner, and an offset in it. */
typedef struct {
    gsize size;
    LqItemKind owner;
    gsize offset;
} Home;

static const Home homes[LQ_ITEM_NONE] = {
    [LQ_ITEM_SEQUENCE] = {sizeof(LqSequence)},
    [LQ_ITEM_AIM] = {sizeof(LqAim)},
    [LQ_ITEM_KEY] = {sizeof(LqKey)},
    [LQ_ITEM_PARAMETER] = {sizeof(LqParameter), LQ_ITEM_SEQUENCE, offsetof(LqSequence, parameters)},
    [LQ_ITEM_POINT] = {sizeof(LqVec3), LQ_ITEM_PATH, offsetof(LqPath, points)},
    [LQ_ITEM_OVERRIDE] = {sizeof(LqBindingOverride), LQ_ITEM_INSTANCE,
                          offsetof(LqInstance, binding_overrides)},
    [LQ_ITEM_ARGUMENT] = {sizeof(LqArgument), LQ_ITEM_INSTANCE, offsetof(LqInstance, arguments)},
    [LQ_ITEM_CONTROL_STATE] = {sizeof(LqControlState), LQ_ITEM_GAMEPLAY_BLEND,
                               offsetof(LqGameplayBlend, control_states)},
};

typedef LQ_LIST_OF(guint8) AnyList;

static AnyList get_list(const void *owner, const Home *home) {
    AnyList list;
    memcpy(&list, (const guint8 *)owner + home->offset, sizeof list);
    return list;
}

gboolean lq_item_equal(LqItem a, LqItem b) {
    return a.kind == b.kind && a.at == b.at && g_strcmp0(a.id, b.id) == 0;
}

static const void *find_element(const LqSequence *sequence, LqItem item) {
    const Home *home = &homes[item.kind];
    const void *owner = lq_item_find(sequence, (LqItem){home->owner, item.id});
    if (!owner)
        return NULL;
    AnyList list = get_list(owner, home);
    return item.at < list.count ? list.items + item.at * home->size : NULL;
}

const void *lq_item_find(const LqSequence *sequence, LqItem item) {
    if (lq_item_is_part(item))
        return lq_sequence_find(sequence, (LqPartKind)item.kind, item.id);
    switch (item.kind) {
    case LQ_ITEM_SEQUENCE:
        return sequence;
    case LQ_ITEM_AIM: {
        const LqTrack *track = lq_sequence_find(sequence, LQ_PART_TRACK, item.id);
        return track ? track->aim : NULL;
    }
    case LQ_ITEM_KEY:
        return lq_sequence_find_key(sequence, (LqKeyRef){item.id, item.at});
    case LQ_ITEM_NONE:
        return NULL;
    default:
        return find_element(sequence, item);
    }
}

static LqSequence *refuse_missing(LqItem item, LqProblems *problems) {
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, item.id, NULL,
                          _("That is no longer in the sequence"));
}

gboolean lq_item_copy(const LqSequence *sequence, LqItem item, LqItemDraft *out,
                      LqProblems *problems) {
    const void *found = lq_item_find(sequence, item);
    if (!found) {
        refuse_missing(item, problems);
        return FALSE;
    }
    memcpy(out, found,
           lq_item_is_part(item) ? lq_part_get_form((LqPartKind)item.kind)->size
                                 : homes[item.kind].size);
    return TRUE;
}

static LqSequence *put_element(const LqSequence *sequence, LqItem item, const void *draft,
                               LqProblems *problems) {
    const Home *home = &homes[item.kind];
    LqItem owner_item = {home->owner, item.id};
    LqItemDraft owner;
    if (!lq_item_copy(sequence, owner_item, &owner, problems))
        return NULL;
    AnyList list = get_list(&owner, home);
    if (item.at > list.count || (item.at == list.count && !draft))
        return refuse_missing(item, problems);

    g_autoptr(LqScratch) scratch = lq_scratch_new();
    guint8 *copy = lq_scratch_copy(scratch, list.items, home->size, list.count, 1);
    guint8 *element = copy + item.at * home->size;
    if (draft) {
        memcpy(element, draft, home->size);
        list.count += item.at == list.count;
    } else {
        memmove(element, element + home->size, (--list.count - item.at) * home->size);
    }
    list.items = copy;
    memcpy((guint8 *)&owner + home->offset, &list, sizeof list);
    return lq_edit_put_item(sequence, owner_item, &owner, problems);
}

static void replace_key(LqKey *key, const LqLane *lane, gconstpointer draft) {
    LqTick tick = key->tick;
    *key = *(const LqKey *)draft;
    key->tick = tick;
}

static LqSequence *put_aim(const LqSequence *sequence, const char *id, const LqAim *aim,
                           LqProblems *problems) {
    LqLane lane;
    if (!lq_lane_find_editable(sequence, id, &lane, problems))
        return NULL;
    LqTrack track = *lane.track;
    track.aim = aim;
    return lq_sequence_with(sequence, LQ_PART_TRACK, &track);
}

LqSequence *lq_edit_put_item(const LqSequence *sequence, LqItem item, const void *draft,
                             LqProblems *problems) {
    if (lq_item_is_part(item))
        return lq_sequence_with(sequence, (LqPartKind)item.kind, draft);
    switch (item.kind) {
    case LQ_ITEM_SEQUENCE:
        return lq_sequence_new(draft);
    case LQ_ITEM_AIM:
        return put_aim(sequence, item.id, draft, problems);
    case LQ_ITEM_KEY:
        return lq_edit_change_keys(sequence, (LqKeyRefs){&(LqKeyRef){item.id, item.at}, 1},
                                   replace_key, draft, problems);
    case LQ_ITEM_NONE:
        return refuse_missing(item, problems);
    default:
        return put_element(sequence, item, draft, problems);
    }
}
