/* Numbers as users read and type them. Pure functions; none needs a display. */
#pragma once

#include "model/property.h"

/* Takes either decimal mark, a typeset minus, and the unit's own symbol after the number. */
gboolean lq_number_read(const char *text, LqUnit unit, double *out, GError **error);
/* A few significant decimals, and no trailing zeros. */
LqShortText lq_number_show(double number);
/* What follows a number in a field: angles are shown in degrees. */
const char *lq_unit_get_suffix(LqUnit unit);

/* A value as one to three display numbers: degrees for an angle, and pitch, yaw and roll for a
 * rotation. Returns how many. A bool is 0 or 1. */
guint lq_value_to_display(const LqValue *value, LqUnit unit, double shown[3]);
/* `value` with one of those numbers changed. The others stay exactly as they are stored. */
LqValue lq_value_with_display(const LqValue *value, LqUnit unit, guint index, double shown);
/* What those numbers are called, translated. */
const char *lq_type_get_component_label(LqType type, guint index);
