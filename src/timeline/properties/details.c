/* What any item may carry: an id, and the notes that a file keeps for other programs. */
#include "edit/references.h"
#include "page.h"

/* The caller frees the line. NULL, with a problem, for what is not JSON. */
static char *read_json(const char *text, LqProblems *problems) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(LqJsonDocument) json = lq_json_parse(bytes, NULL, problems);
    if (!json)
        return NULL;
    GString *line = g_string_new(NULL);
    lq_json_put_node(&(LqJsonWriter){.out = line}, NULL, lq_json_get_root(json).node,
                     LQ_JSON_INLINE);
    return g_strchomp(g_string_free(line, FALSE));
}

static LqSequence *set_json(LqPageEdit *change) {
    g_autofree char *typed = g_strstrip(g_strdup(change->value->name));
    g_autofree char *line = *typed ? read_json(typed, change->problems) : NULL;
    if (*typed && !line)
        return NULL;
    G_STRUCT_MEMBER(const char *, &change->draft, change->setting->detail) = line;
    return lq_page_edit_put(change);
}

static LqSequence *set_extras(LqPageEdit *change) {
    const char *typed = change->value->name + strspn(change->value->name, " \t");
    return *typed && *typed != '{'
               ? lq_page_edit_refuse(change, _("Extras are a JSON object, such as {\"take\": 2}"))
               : set_json(change);
}

LqPageRow *lq_page_add_json(LqPage *sheet, const char *title, gsize offset) {
    LqPageRow *setting = lq_page_add_text_member(sheet, title, offset);
    setting->set = set_json;
    return setting;
}

static LqSequence *set_id(LqPageEdit *change) {
    LqItem item = change->setting->item;
    g_autofree char *id = g_strstrip(g_strdup(change->value->name));
    if (!lq_item_is_part(item)) {
        change->draft.control_state.id = id;
        return lq_page_edit_put(change);
    }
    change->renamed = (LqItem){item.kind, g_intern_string(id)};
    return lq_edit_rename(change->sequence, (LqPartKind)item.kind, item.id, id, change->problems);
}

static gsize find_notes(LqItemKind kind) {
    if (kind == LQ_ITEM_SEQUENCE)
        return offsetof(LqSequence, notes);
    if (kind == LQ_ITEM_KEY)
        return offsetof(LqKey, notes);
    if (kind == LQ_ITEM_CONTROL_STATE)
        return offsetof(LqControlState, notes);
    const LqField *field = lq_part_get_form((LqPartKind)kind)->fields;
    while (!g_str_equal(field->name, "extras"))
        field++;
    return field->offset - offsetof(LqNotes, extras);
}

void lq_page_fill_details(LqPage *sheet) {
    LqItemKind kind = sheet->item.kind;
    gboolean is_open = sheet->timeline->shows_details;
    if (kind == LQ_ITEM_KEY &&
        lq_selection_get_keys(sheet->timeline->document->selection).count > 1)
        return;
    lq_page_add(sheet, LQ_PAGE_LINK, is_open ? _("Fewer Details") : _("More Details"))->action =
        "timeline.details";
    if (!is_open)
        return;
    gsize notes = find_notes(kind);
    if (kind == LQ_ITEM_KEY)
        lq_page_add_name(sheet, notes + offsetof(LqNotes, name));
    else if (kind != LQ_ITEM_SEQUENCE)
        lq_page_add_text(sheet, _("Id"), lq_part_get_id(lq_item_find(sheet->sequence, sheet->item)),
                         set_id)
            ->tooltip = _("What scripts and other sequences call it");
    LqPageRow *extras = lq_page_add_json(sheet, _("Extras"), notes + offsetof(LqNotes, extras));
    extras->set = set_extras;
    extras->tooltip = _("A JSON object that the file keeps for other programs");
    lq_page_add_text_member(sheet, _("Schema"), notes + offsetof(LqNotes, schema));
}
