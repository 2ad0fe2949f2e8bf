#include "edit/references.h"

#include "edit/draft.h"
#include "edit/edit-list.h"
#include "edit/item.h"
#include "eval/labels.h"

/* Points every reference to one part at `new_id` or, if that is NULL, removes it. */
typedef struct {
    LqSequence *revision;
    LqPartKind kind;
    const char *id, *new_id;
    /* Optional: a line for each thing that is removed too, labelled as it is in `plan`. */
    GString *losses;
    const LqPlan *plan;
} Update;

static void update_references(Update *update);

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

/* Takes over the update's revision, and returns it without the part and its dependants. */
static LqSequence *remove_part(Update update, LqPartKind kind, const char *id) {
    g_autoptr(LqSequence) before = update.revision;
    update.revision = lq_sequence_without(before, kind, id);
    update.kind = kind;
    update.id = id;
    if (kind == LQ_PART_CUT)
        close_gap(&update.revision, lq_part_get_span(kind, lq_sequence_find(before, kind, id)));
    update_references(&update);
    return update.revision;
}

/* `elements` says what the part loses; NULL is the whole part. */
static void note_loss(const Update *update, LqPartKind kind, const void *part,
                      const char *elements) {
    if (!update->losses)
        return;
    g_autofree char *label = lq_part_get_full_label(
        update->plan, lq_plan_get_sequence(update->plan), kind, lq_part_get_id(part));
    guint keys = kind == LQ_PART_TRACK ? ((const LqTrack *)part)->keys.count : 0;
    if (elements)
        g_string_append_printf(update->losses, _("%s in “%s”\n"), _(elements), label);
    else if (keys > 0)
        g_string_append_printf(update->losses,
                               g_dngettext(GETTEXT_PACKAGE, "the track “%s”, with %u key\n",
                                           "the track “%s”, with %u keys\n", keys),
                               label, keys);
    else
        g_string_append_printf(update->losses, _("the %s “%s”\n"), lq_part_get_noun(kind), label);
}

/* Stores a copy of `ids` in the draft, with the matching elements renamed or left out. */
static void rewrite_ids(const Update *update, LqReferencedIds ids, void *draft,
                        LqScratch *scratch) {
    char *copy = lq_scratch_copy(scratch, NULL, ids.size, 0, ids.count);
    LqAnyList list = {copy};
    for (guint i = 0; i < ids.count; i++) {
        gboolean is_match = g_strcmp0(lq_referenced_ids_get(&ids, i), update->id) == 0;
        if (is_match && !update->new_id)
            continue;
        char *element =
            memcpy(copy + list.count++ * ids.size, ids.elements + i * ids.size, ids.size);
        if (is_match)
            G_STRUCT_MEMBER(const char *, element, ids.offset) = update->new_id;
    }
    const LqForm *form = ids.member->form;
    memcpy((char *)draft + ids.member->offset, form->element ? (void *)&list : copy, form->size);
}

static gboolean has_id(LqReferencedIds ids, const char *id) {
    for (guint i = 0; i < ids.count; i++)
        if (g_strcmp0(lq_referenced_ids_get(&ids, i), id) == 0)
            return TRUE;
    return FALSE;
}

static void update_holder(Update *update, LqItem holder, const LqReference *reference) {
    /* An earlier removal may have changed or removed it. */
    const void *part = lq_item_find(update->revision, holder);
    if (!part)
        return;
    LqReferencedIds ids = lq_part_get_referenced_ids(holder.kind, part, reference);
    LqFormKind form = ids.member->form->kind;
    if (!update->new_id && !reference->is_optional && form != LQ_FORM_LIST && form != LQ_FORM_MAP) {
        note_loss(update, holder.kind, part, NULL);
        update->revision = remove_part(*update, holder.kind, holder.id);
        return;
    }
    if (reference->loss)
        note_loss(update, holder.kind, part, reference->loss);
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    void *draft = lq_scratch_copy(scratch, part, lq_part_get_form(holder.kind)->size, 1, 0);
    rewrite_ids(update, ids, draft, scratch);
    if (!update->new_id && reference->amount)
        G_STRUCT_MEMBER(LqTick, draft, reference->amount) = 0;
    lq_edit_put(&update->revision, holder.kind, draft);
}

static void update_references(Update *update) {
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++)
        LQ_EACH (reference, lq_part_types[kind].references) {
            if (reference->target != update->kind)
                continue;
            g_autoptr(LqSequence) before = lq_sequence_ref(update->revision);
            LqParts parts = lq_sequence_get_parts(before, kind);
            LQ_EACH (part, parts)
                if (has_id(lq_part_get_referenced_ids(kind, *part, reference), update->id))
                    update_holder(update, (LqItem){kind, lq_part_get_id(*part)}, reference);
        }
}

LqSequence *lq_edit_remove(const LqSequence *sequence, LqPartKind kind, const char *id,
                           LqProblems *problems) {
    if (!lq_edit_require(sequence, kind, id, problems))
        return NULL;
    return lq_edit_keep_scene_times(
        sequence, remove_part((Update){lq_sequence_ref(sequence)}, kind, id), problems);
}

char *lq_edit_list_dependants(const LqPlan *plan, LqPartKind kind, const char *id) {
    const LqSequence *sequence = lq_plan_get_sequence(plan);
    if (!lq_sequence_find(sequence, kind, id))
        return NULL;
    g_autoptr(GString) losses = g_string_new(NULL);
    Update update = {lq_sequence_ref(sequence), .losses = losses, plan};
    lq_sequence_unref(remove_part(update, kind, id));
    return losses->len > 0 ? g_strndup(losses->str, losses->len - 1) : NULL;
}

LqSequence *lq_edit_rename(const LqSequence *sequence, LqPartKind kind, const char *id,
                           const char *new_id, LqProblems *problems) {
    LqItemDraft draft;
    if (!lq_item_copy(sequence, (LqItem){kind, id}, &draft, problems))
        return NULL;
    if (!*new_id || strchr(new_id, '/'))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, id, _("Choose another id"),
                              _("An id cannot be empty, or hold a “/”"));
    if (!g_str_equal(id, new_id) && lq_sequence_find(sequence, kind, new_id))
        return lq_edit_refuse(problems, LQ_PROBLEM_REPEATED, id, _("Choose another name"),
                              _("Another %s is already called “%s”"), lq_part_get_noun(kind),
                              new_id);
    memcpy(&draft, &new_id, sizeof new_id); /* every part starts with its id */
    Update update = {lq_sequence_replace(sequence, kind, id, &draft), kind, id, new_id};
    update_references(&update);
    return update.revision;
}

typedef struct {
    LqParameter old;
    const char *name; /* NULL removes the parameter */
} ParameterUpdate;

static gboolean update_key(const LqForm *form, void *place, gpointer data) {
    const ParameterUpdate *update = data;
    LqKey *key = form == &lq_form_key ? place : NULL;
    if (key && g_strcmp0(key->parameter, update->old.name) == 0) {
        LqKey draft = *key;
        draft.parameter = update->name;
        draft.value = update->name ? key->value : update->old.fallback;
        /* Swapping with a deep copy leaves the old members for that record to release. */
        LqKey *copy = lq_record_new(form, &draft);
        draft = *key;
        *key = *copy;
        *copy = draft;
        lq_record_unref(form, copy);
    }
    return key != NULL;
}

static LqSequence *update_parameter(const LqSequence *sequence, guint index, const char *name,
                                    LqProblems *problems) {
    LqItem item = {LQ_ITEM_PARAMETER, NULL, index};
    LqItemDraft draft;
    if (!lq_item_copy(sequence, item, &draft, problems))
        return NULL;
    ParameterUpdate update = {draft.parameter, name};
    draft.parameter.name = name;
    LqSequence *result = lq_edit_put_item(sequence, item, name ? &draft : NULL, problems);
    lq_form_visit(&lq_form_sequence, result, TRUE, update_key, &update);
    return result;
}

LqSequence *lq_edit_remove_parameter(const LqSequence *sequence, guint index,
                                     LqProblems *problems) {
    return update_parameter(sequence, index, NULL, problems);
}

LqSequence *lq_edit_rename_parameter(const LqSequence *sequence, guint index, const char *name,
                                     LqProblems *problems) {
    gboolean is_taken = FALSE;
    for (guint i = 0; i < sequence->parameters.count; i++)
        is_taken |= i != index && g_str_equal(sequence->parameters.items[i].name, name);
    if (!*name || is_taken)
        return lq_edit_refuse(problems, LQ_PROBLEM_REPEATED, name, _("Choose another name"),
                              _("A parameter needs a name of its own"));
    return update_parameter(sequence, index, name, problems);
}
