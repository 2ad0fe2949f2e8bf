/* luseq-editor: one window per process. Its action app.style is "system", "light" or "dark". */
#pragma once

#include <adwaita.h>

AdwApplication *lq_application_new(void);
