#include "edit/item.h"

#include "edit/draft.h"
#include "edit/keys.h"

gboolean lq_item_equal(LqItem a, LqItem b) {
    return a.kind == b.kind && a.at == b.at && g_strcmp0(a.id, b.id) == 0;
}

/* The list that items of this kind are in; empty if its owner is gone. */
static LqAnyList get_list(const LqSequence *sequence, LqItem item) {
    const LqPartType *type = &lq_part_types[item.kind];
    const char *owner = lq_item_find(sequence, (LqItem){type->owner, item.id});
    LqAnyList list = {0};
    if (owner)
        memcpy(&list, owner + type->list, sizeof list);
    return list;
}

const void *lq_item_find_nth(const LqSequence *sequence, LqItem *item, guint64 index) {
    LqAnyList list = get_list(sequence, *item);
    if (!lq_item_is_part(*item)) {
        item->at = index;
        return index < list.count ? list.items + index * lq_part_get_form(item->kind)->size : NULL;
    }
    const void *part = index < list.count ? ((const void **)list.items)[index] : NULL;
    item->id = part ? lq_part_get_id(part) : NULL;
    return part;
}

const void *lq_item_find(const LqSequence *sequence, LqItem item) {
    if (lq_item_is_part(item))
        return lq_sequence_find(sequence, item.kind, item.id);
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
        return lq_item_find_nth(sequence, &item, item.at);
    }
}

static LqSequence *refuse_missing(LqItem item, LqProblems *problems) {
    return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, item.id, NULL,
                          _("The item is no longer in the sequence"));
}

gboolean lq_item_copy(const LqSequence *sequence, LqItem item, LqItemDraft *out,
                      LqProblems *problems) {
    const void *found = lq_item_find(sequence, item);
    if (!found) {
        refuse_missing(item, problems);
        return FALSE;
    }
    memcpy(out, found, lq_part_get_form(item.kind)->size);
    return TRUE;
}

static LqSequence *put_element(const LqSequence *sequence, LqItem item, const void *draft,
                               LqProblems *problems) {
    gsize size = lq_part_get_form(item.kind)->size;
    LqItem owner_item = {lq_part_types[item.kind].owner, item.id};
    LqItemDraft owner;
    if (!lq_item_copy(sequence, owner_item, &owner, problems))
        return NULL;
    LqAnyList list = get_list(sequence, item);
    if (item.at > list.count || (item.at == list.count && !draft))
        return refuse_missing(item, problems);

    g_autoptr(LqScratch) scratch = lq_scratch_new();
    char *copy = lq_scratch_copy(scratch, list.items, size, list.count, 1);
    char *element = copy + item.at * size;
    if (draft) {
        memcpy(element, draft, size);
        list.count += item.at == list.count;
    } else {
        memmove(element, element + size, (--list.count - item.at) * size);
    }
    list.items = copy;
    memcpy((char *)&owner + lq_part_types[item.kind].list, &list, sizeof list);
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
        return lq_sequence_with(sequence, item.kind, draft);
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
