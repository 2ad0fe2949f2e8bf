/* luseq-editor: one window per process. Its action app.style is "system", "light" or "dark". */
#pragma once

#include <adwaita.h>

#define LQ_TYPE_APPLICATION (lq_application_get_type())
G_DECLARE_FINAL_TYPE(LqApplication, lq_application, LQ, APPLICATION, AdwApplication)

LqApplication *lq_application_new(void);
