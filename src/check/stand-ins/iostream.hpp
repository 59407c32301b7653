// With other compilers <iostream> brings these along, so programs that work there leave them out.
#include_next <iostream>

#include <cctype>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <string>
