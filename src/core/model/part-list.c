#include "model/part-list.h"

struct LqPartList {
    LqPartKind kind;
    GPtrArray *parts;
    GHashTable *places;   /* an id, borrowed from its part, to the part's index + 1 */
    GHashTable *suffixes; /* a stem to the number of the last id made from it */
};

static guint find_place(const LqPartList *list, const char *id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(list->places, id));
}

/* In a sequence with errors an id may be missing, or repeated. Then the first counts. */
static void append(LqPartList *list, void *part) {
    const char *id = lq_part_get_id(part);
    g_ptr_array_add(list->parts, part);
    if (id && !find_place(list, id))
        g_hash_table_insert(list->places, (char *)id, GUINT_TO_POINTER(list->parts->len));
}

LqPartList *lq_part_list_new(const LqSequence *sequence, LqPartKind kind) {
    LqPartList *list = g_new(LqPartList, 1);
    *list = (LqPartList){kind, g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    LqParts parts = lq_sequence_get_parts(sequence, kind);
    LQ_EACH (part, parts)
        append(list, lq_record_ref(*part));
    return list;
}

void lq_part_list_free(LqPartList *list) {
    const LqForm *form = lq_part_get_form(list->kind);
    for (guint i = 0; i < list->parts->len; i++)
        lq_record_unref(form, list->parts->pdata[i]);
    g_ptr_array_unref(list->parts);
    g_hash_table_unref(list->places);
    g_hash_table_unref(list->suffixes);
    g_free(list);
}

const void *lq_part_list_find(const LqPartList *list, const char *id) {
    guint place = find_place(list, id);
    return place ? list->parts->pdata[place - 1] : NULL;
}

/* No part is ever removed, so the search for a free number goes on where it last ended. */
char *lq_part_list_make_id(LqPartList *list, const char *wanted) {
    char *stem = g_strdelimit(g_strdup(wanted && *wanted ? wanted : "item"), "/", '-');
    if (!find_place(list, stem))
        return stem;
    for (guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(list->suffixes, stem)), 2);;
         number++) {
        g_autofree char *id = g_strdup_printf("%s-%u", stem, number);
        if (!find_place(list, id)) {
            g_hash_table_insert(list->suffixes, stem, GUINT_TO_POINTER(number));
            return g_steal_pointer(&id);
        }
    }
}

const void *lq_part_list_put(LqPartList *list, const void *draft) {
    const LqForm *form = lq_part_get_form(list->kind);
    void *part = lq_record_new(form, draft);
    guint place = find_place(list, lq_part_get_id(part));
    if (!place) {
        append(list, part);
        return part;
    }
    g_hash_table_replace(list->places, (char *)lq_part_get_id(part), GUINT_TO_POINTER(place));
    lq_record_unref(form, list->parts->pdata[place - 1]);
    list->parts->pdata[place - 1] = part;
    return part;
}

LqSequence *lq_part_list_apply(const LqPartList *list, const LqSequence *sequence) {
    LqParts parts = {(const void *const *)list->parts->pdata, list->parts->len};
    return lq_sequence_with_parts(sequence, list->kind, parts);
}
