/* A struct's stored form, described once. From that one table come its JSON reader and writer, its
 * binary form, its deep copy and its release, so none of them can forget a member.
 *
 * Forms are static and every function here is safe on any thread. */
#pragma once

#include "base/list.h"
#include "record/value.h"
#include "json/json-reader.h"
#include "json/json-writer.h"

typedef enum {
    LQ_FORM_FLAG,     /* gboolean */
    LQ_FORM_NUMBER,   /* double */
    LQ_FORM_NUMBERS,  /* a struct of doubles, such as LqVec3, stored as an array */
    LQ_FORM_INDEX,    /* guint */
    LQ_FORM_TICK,     /* guint64 */
    LQ_FORM_RANGE,    /* LqRange */
    LQ_FORM_RATIO,    /* LqRatio */
    LQ_FORM_RATE,     /* LqRatio, as a frame rate */
    LQ_FORM_CHOICE,   /* an enum, stored by its name in `choices` */
    LQ_FORM_TEXT,     /* const char * */
    LQ_FORM_JSON,     /* const char *: any JSON value, kept as one line of text */
    LQ_FORM_VALUE,    /* LqValue */
    LQ_FORM_RECORD,   /* a struct of `fields` */
    LQ_FORM_OPTIONAL, /* a pointer to an `element`, or NULL */
    LQ_FORM_SHARED,   /* a counted reference to an `element` from lq_record_new, or NULL */
    LQ_FORM_LIST,     /* LQ_LIST_OF(element) */
    /* The same, stored as an object: an element's first field is the member's name. Its value is
     * the second field if the element has just two, else an object of all the others. */
    LQ_FORM_MAP,
} LqFormKind;

typedef enum {
    LQ_FIELD_REQUIRED = 1 << 0, /* must be read, and is always written */
    LQ_FIELD_ALWAYS = 1 << 1,   /* is written even where it equals the default */
    LQ_FIELD_UNSTORED = 1 << 2, /* is copied and released, but is in no file */
    LQ_FIELD_OBJECT = 1 << 3,   /* free JSON that must be an object */
    /* Two fields may share a name if one takes an array and the other anything else. */
    LQ_FIELD_IF_ARRAY = 1 << 4,
    LQ_FIELD_UNLESS_ARRAY = 1 << 5,
} LqFieldFlags;

typedef struct LqForm LqForm;

typedef struct {
    const char *name;
    const LqForm *form;
    gsize offset;
    LqFieldFlags flags;
} LqField;

struct LqForm {
    LqFormKind kind;
    gsize size;
    const LqField *fields; /* ends with {0} */
    const void *defaults;  /* a record's, holding no pointers; NULL is all zeros */
    const LqForm *element;
    const char *const *choices; /* ends with NULL; "" is a value that no file can name */
    LqJsonLayout layout;
};

/* A change of timebase scales every lq_form_tick. lq_form_whole is any other guint64. */
extern const LqForm lq_form_flag, lq_form_number, lq_form_vec3, lq_form_quat, lq_form_mat4,
    lq_form_index, lq_form_whole, lq_form_tick, lq_form_range, lq_form_ratio, lq_form_rate,
    lq_form_text, lq_form_texts, lq_form_numbers, lq_form_json, lq_form_value;

// clang-format off
#define LQ_FIELD(Type, member, name, form, flags) {name, form, offsetof(Type, member), flags}
#define LQ_RECORD_FORM(Type, layout_, defaults_, ...) \
    {LQ_FORM_RECORD, sizeof(Type), (const LqField[]){__VA_ARGS__, {0}}, defaults_, .layout = (layout_)}
#define LQ_CHOICE_FORM(...) \
    {LQ_FORM_CHOICE, sizeof(guint), .choices = (const char *const[]){__VA_ARGS__, NULL}}
#define LQ_OPTIONAL_OF(form) (&(const LqForm){LQ_FORM_OPTIONAL, sizeof(void *), .element = (form)})
#define LQ_SHARED_OF(form) (&(const LqForm){LQ_FORM_SHARED, sizeof(void *), .element = (form)})
#define LQ_ARRAY_OF(form, layout_) \
    (&(const LqForm){LQ_FORM_LIST, sizeof(LqTexts), .element = (form), .layout = (layout_)})
#define LQ_MAP_OF(form, layout_) \
    (&(const LqForm){LQ_FORM_MAP, sizeof(LqTexts), .element = (form), .layout = (layout_)})
// clang-format on

/* What any object in a user's file may carry, and keeps through a save. Each may be NULL. */
typedef struct {
    const char *schema, *name, *extras;
} LqNotes;

/* The fields of a member `LqNotes notes`. */
#define LQ_NOTES_FIELDS(Type)                                                                      \
    LQ_FIELD(Type, notes.name, "name", &lq_form_text, 0),                                          \
        LQ_FIELD(Type, notes.schema, "$schema", &lq_form_text, 0),                                 \
        LQ_FIELD(Type, notes.extras, "extras", &lq_form_json, LQ_FIELD_OBJECT)

/* A deep, counted, immutable copy of `draft`, which may borrow everything that it points at.
 * Shared members gain a reference instead of being copied. */
void *lq_record_new(const LqForm *form, const void *draft);
void *lq_record_ref(const void *record);
void lq_record_unref(const LqForm *form, const void *record);

/* The elements of any LQ_LIST_OF, or the one or none that an optional or shared member has. */
typedef struct {
    char *items;
    guint count;
} LqAnyList;

/* It is copied, since C does not let one struct type stand for another. */
static inline LqAnyList lq_any_list_load(const LqForm *form, const void *place) {
    LqAnyList list = {0};
    memcpy(&list, place, form->size);
    if (form->kind == LQ_FORM_OPTIONAL || form->kind == LQ_FORM_SHARED)
        list.count = list.items != NULL;
    return list;
}

/* Gets the record and then each stored member, at any depth. TRUE skips what is inside that one. */
typedef gboolean (*LqMemberFunc)(const LqForm *form, void *place, gpointer data);
/* `visit` may change what it is given only if nobody else holds that. With `unshares`, each shared
 * record is first replaced by a copy, which makes that so for a sequence from lq_sequence_new. */
void lq_form_visit(const LqForm *form, void *place, gboolean unshares, LqMemberFunc visit,
                   gpointer data);

/* Reads a counted record and reports all that is wrong, an unknown member included. The result is
 * never NULL, so that later checks can report more: what was unreadable has its default, required
 * text is "", and a list has lost the elements without an id that were unreadable. */
void *lq_record_read(const LqForm *form, const LqJson *json);
/* Leaves out members that equal their defaults. */
void lq_record_write(const LqForm *form, const void *record, LqJsonWriter *writer,
                     const char *name);
/* A whole file: "format" and "version", which lq_record_read passes over, then the record. */
GBytes *lq_record_serialize(const LqForm *form, const void *record, const char *format,
                            guint version);
void lq_json_put_value(LqJsonWriter *writer, const char *name, const LqValue *value);

/* The binary form, which docs/library.md describes. Each field is tagged with its name and left out
 * where it has its default, so a form can gain fields. It must keep their names and defaults, and
 * add a choice only after the others. */
void lq_record_pack(const LqForm *form, const void *record, GByteArray *out);

typedef struct {
    const guint8 *next, *end;
    LqShortText unknown; /* a field that the form lacks, or whose choice it lacks; else empty */
} LqByteReader;

/* The fields of a record that was stored without tags, in order. Ends with {0}. */
typedef struct LqLayout {
    const char *name;
    const struct LqLayout *fields; /* of the record, or the records, that this one holds */
} LqLayout;

/* A counted record, or NULL where the bytes are cut short or hold what JSON could not. `layout` is
 * NULL for a record with tags. */
void *lq_record_unpack(const LqForm *form, const LqLayout *layout, LqByteReader *reader);

/* For what surrounds records in a binary file. */
void lq_pack_u32(GByteArray *out, guint32 number);
gboolean lq_unpack_u32(LqByteReader *reader, guint32 max, guint32 *out);
