/* The basic forms, and a record's defaults, copy and release. */
#include "record/record-private.h"

const LqForm lq_form_flag = {LQ_FORM_FLAG, sizeof(gboolean)};
const LqForm lq_form_number = {LQ_FORM_NUMBER, sizeof(double)};
const LqForm lq_form_vec3 = {LQ_FORM_NUMBERS, sizeof(LqVec3)};
const LqForm lq_form_quat = {LQ_FORM_NUMBERS, sizeof(LqQuat)};
const LqForm lq_form_mat4 = {LQ_FORM_NUMBERS, sizeof(LqMat4)};
const LqForm lq_form_index = {LQ_FORM_INDEX, sizeof(guint)};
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

static void deep_copy(const LqForm *form, void *place);

static void copy_list(const LqForm *form, void *place) {
    LqAnyList list = lq_any_list_load(place);
    list.items = g_memdup2(list.items, list.count * form->element->size);
    for (guint i = 0; i < list.count; i++)
        deep_copy(form->element, list.items + i * form->element->size);
    memcpy(place, &list, sizeof list);
}

static void copy_pointer(const LqForm *form, void *place) {
    void *element = lq_pointer_load(place);
    if (element && form->kind == LQ_FORM_SHARED) {
        lq_record_ref(element);
    } else if (element) {
        element = g_memdup2(element, form->element->size);
        deep_copy(form->element, element);
        lq_pointer_store(place, element);
    }
}

/* Turns a bitwise copy into one that borrows nothing. */
static void deep_copy(const LqForm *form, void *place) {
    switch (form->kind) {
    case LQ_FORM_TEXT:
    case LQ_FORM_JSON:
        if (lq_pointer_load(place))
            lq_pointer_store(place, g_strdup(lq_pointer_load(place)));
        break;
    case LQ_FORM_VALUE:
        if (((LqValue *)place)->shape == LQ_SHAPE_NAME)
            ((LqValue *)place)->name = g_strdup(((LqValue *)place)->name);
        break;
    case LQ_FORM_RECORD:
        LQ_EACH_FIELD (field, form)
            deep_copy(field->form, (char *)place + field->offset);
        break;
    case LQ_FORM_OPTIONAL:
    case LQ_FORM_SHARED:
        copy_pointer(form, place);
        break;
    case LQ_FORM_LIST:
    case LQ_FORM_MAP:
        copy_list(form, place);
        break;
    default:
        break;
    }
}

static void clear_list(const LqForm *form, void *place) {
    LqAnyList list = lq_any_list_load(place);
    for (guint i = 0; i < list.count; i++)
        lq_form_clear(form->element, list.items + i * form->element->size);
    g_free(list.items);
}

static void clear_pointer(const LqForm *form, void *element) {
    if (element && form->kind == LQ_FORM_SHARED) {
        lq_record_unref(form->element, element);
    } else if (element) {
        lq_form_clear(form->element, element);
        g_free(element);
    }
}

void lq_form_clear(const LqForm *form, void *place) {
    switch (form->kind) {
    case LQ_FORM_TEXT:
    case LQ_FORM_JSON:
        g_free(lq_pointer_load(place));
        break;
    case LQ_FORM_VALUE:
        if (((LqValue *)place)->shape == LQ_SHAPE_NAME)
            g_free((char *)((LqValue *)place)->name);
        break;
    case LQ_FORM_RECORD:
        LQ_EACH_FIELD (field, form)
            lq_form_clear(field->form, (char *)place + field->offset);
        break;
    case LQ_FORM_OPTIONAL:
    case LQ_FORM_SHARED:
        clear_pointer(form, lq_pointer_load(place));
        break;
    case LQ_FORM_LIST:
    case LQ_FORM_MAP:
        clear_list(form, place);
        break;
    default:
        break;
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
