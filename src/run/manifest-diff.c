#include "manifest-diff.h"

static char *format_member(const LqField *field, const void *record) {
    LqJsonWriter writer = {.out = g_string_new(NULL)};
    lq_record_write(field->form, (const char *)record + field->offset, &writer, NULL);
    return g_strchomp(g_string_free(writer.out, FALSE));
}

void lq_manifest_diff(const LqForm *form, const char *name, const void *a, const void *b,
                      GPtrArray *lines) {
    for (const LqField *field = form->fields; field->name; field++) {
        g_autofree char *first = format_member(field, a);
        g_autofree char *second = format_member(field, b);
        if (!g_str_equal(first, second))
            g_ptr_array_add(lines, g_strdup_printf(_("%s.%s was %s, and is %s"), name, field->name,
                                                   first, second));
    }
}
