/* The basic forms, and a record's defaults, copy and release. */
#include "record/record-private.h"

const LqForm lq_form_flag = {LQ_FORM_FLAG, sizeof(gboolean)};
const LqForm lq_form_number = {LQ_FORM_NUMBER, sizeof(double)};
const LqForm lq_form_vec3 = {LQ_FORM_NUMBERS, sizeof(LqVec3)};
const LqForm lq_form_quat = {LQ_FORM_NUMBERS, sizeof(LqQuat)};
const LqForm lq_form_mat4 = {LQ_FORM_NUMBERS, sizeof(LqMat4)};
const LqForm lq_form_index = {LQ_FORM_INDEX, sizeof(guint)};
const LqForm lq_form_whole = {LQ_FORM_TICK, sizeof(guint64)};
const LqForm lq_form_tick = {LQ_FORM_TICK, sizeof(LqTick)};
const LqForm lq_form_range = {LQ_FORM_RANGE, sizeof(LqRange)};
const LqForm lq_form_ratio = {LQ_FORM_RATIO, sizeof(LqRatio)};
const LqForm lq_form_rate = {LQ_FORM_RATE, sizeof(LqRatio)};
const LqForm lq_form_text = {LQ_FORM_TEXT, sizeof(const char *)};
const LqForm lq_form_json = {LQ_FORM_JSON, sizeof(const char *)};
const LqForm lq_form_value = {LQ_FORM_VALUE, sizeof(LqValue)};
const LqForm lq_form_texts = {LQ_FORM_LIST, sizeof(LqTexts), .element = &lq_form_text,
                              .layout = LQ_JSON_INLINE};
const LqForm lq_form_numbers = {LQ_FORM_LIST, sizeof(LqNumbers), .element = &lq_form_number,
                                .layout = LQ_JSON_INLINE};

void lq_form_init(const LqForm *form, void *place) {
    if (form->defaults)
        memcpy(place, form->defaults, form->size);
    else
        memset(place, 0, form->size);
}

char *lq_form_init_list(const LqForm *form, void *place, guint count) {
    LqAnyList list = {g_malloc_n(count, form->element->size), count};
    for (guint i = 0; i < count; i++)
        lq_form_init(form->element, list.items + i * form->element->size);
    memcpy(place, &list, sizeof list);
    return list.items;
}

void *lq_form_init_pointer(const LqForm *form, void *place) {
    gsize size = form->element->size;
    void *element = form->kind == LQ_FORM_SHARED ? g_atomic_rc_box_alloc(size) : g_malloc(size);
    lq_form_init(form->element, element);
    lq_pointer_store(place, element);
    return element;
}

gboolean lq_form_is_pair(const LqForm *element) {
    return element->fields[2].name == NULL;
}

/* The member's pointer to text, if it has one. */
static void *find_text(const LqForm *form, void *place) {
    LqValue *value = place;
    if (form->kind == LQ_FORM_VALUE)
        return value->shape == LQ_SHAPE_NAME ? &value->name : NULL;
    return form->kind == LQ_FORM_TEXT || form->kind == LQ_FORM_JSON ? place : NULL;
}

/* Turns a bitwise copy into one that borrows nothing. */
static void deep_copy(const LqForm *form, void *place) {
    void *text = find_text(form, place);
    if (text && lq_pointer_load(text)) {
        lq_pointer_store(text, g_strdup(lq_pointer_load(text)));
    } else if (form->kind == LQ_FORM_RECORD) {
        LQ_EACH_FIELD (field, form)
            deep_copy(field->form, (char *)place + field->offset);
    } else if (form->kind == LQ_FORM_SHARED && lq_pointer_load(place)) {
        lq_record_ref(lq_pointer_load(place));
    } else if (form->element) {
        LqAnyList list = lq_any_list_load(form, place);
        char *items = g_memdup2(list.items, list.count * form->element->size);
        for (guint i = 0; i < list.count; i++)
            deep_copy(form->element, items + i * form->element->size);
        lq_pointer_store(place, items);
    }
}

void lq_form_clear(const LqForm *form, void *place) {
    void *text = find_text(form, place);
    if (text) {
        g_free(lq_pointer_load(text));
    } else if (form->kind == LQ_FORM_RECORD) {
        LQ_EACH_FIELD (field, form)
            lq_form_clear(field->form, (char *)place + field->offset);
    } else if (form->kind == LQ_FORM_SHARED && lq_pointer_load(place)) {
        lq_record_unref(form->element, lq_pointer_load(place));
    } else if (form->element) {
        LqAnyList list = lq_any_list_load(form, place);
        for (guint i = 0; i < list.count; i++)
            lq_form_clear(form->element, list.items + i * form->element->size);
        g_free(list.items);
    }
}

void *lq_record_new(const LqForm *form, const void *draft) {
    void *record = g_atomic_rc_box_dup(form->size, (void *)draft);
    deep_copy(form, record);
    return record;
}

void *lq_record_ref(const void *record) {
    return g_atomic_rc_box_acquire((void *)record);
}

/* GLib's release callback takes no data, so the form waits for it here. */
static _Thread_local const LqForm *releasing;

static void clear_released(gpointer record) {
    lq_form_clear(releasing, record);
}

void lq_record_unref(const LqForm *form, const void *record) {
    releasing = form;
    g_atomic_rc_box_release_full((void *)record, clear_released);
}

void lq_form_visit(const LqForm *form, void *place, gboolean unshares, LqMemberFunc visit,
                   gpointer data) {
    if (visit(form, place, data))
        return;
    for (const LqField *field = form->fields; field && field->name; field++)
        if (!(field->flags & LQ_FIELD_UNSTORED))
            lq_form_visit(field->form, (char *)place + field->offset, unshares, visit, data);
    if (form->kind == LQ_FORM_SHARED && unshares) {
        void *shared = *(void **)place;
        *(void **)place = lq_record_new(form->element, shared);
        lq_record_unref(form->element, shared);
    }
    LqAnyList list = form->element ? lq_any_list_load(form, place) : (LqAnyList){0};
    for (guint i = 0; i < list.count; i++)
        lq_form_visit(form->element, list.items + i * form->element->size, unshares, visit, data);
}
