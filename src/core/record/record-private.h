/* What the files that implement record.h share. */
#pragma once

#include "record/record.h"

static inline void *lq_pointer_load(const void *place) {
    void *pointer;
    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

static inline void lq_pointer_store(void *place, const void *pointer) {
    memcpy(place, &pointer, sizeof pointer);
}

/* Gives `place`, which owns nothing, its defaults. */
void lq_form_init(const LqForm *form, void *place);
/* Releases what `place` owns, and leaves it unusable. */
void lq_form_clear(const LqForm *form, void *place);
/* Makes room for a list's elements, and returns the first. */
char *lq_form_init_list(const LqForm *form, void *place, guint count);
/* Gives an optional or a shared member its element, with the defaults, and returns that. */
void *lq_form_init_pointer(const LqForm *form, void *place);
/* Whether a file holds the field: it must, or it differs from `defaults`, which may be NULL. */
gboolean lq_field_is_written(const LqField *field, const char *record, const char *defaults);
/* A map whose elements are just a name and a value. */
gboolean lq_form_is_pair(const LqForm *element);

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is a name being declared.
#define LQ_EACH_FIELD(field, form)                                                                 \
    for (const LqField *field = (form)->fields; (field)->name; (field)++)
// NOLINTEND(bugprone-macro-parentheses)
