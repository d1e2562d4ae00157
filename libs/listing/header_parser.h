/* The parts that read a listing's comment header back. Each starts at the end of its section's heading, and stops at
 * the end of the section's last line. Private to the library. */

#ifndef LISTING_HEADER_PARSER_H
#define LISTING_HEADER_PARSER_H

#include "listing/words.h"
#include "sm4ir/scanner.h"

/* Goes past the slashes of the next line if it is a comment with some text, and otherwise stays. */
bool header_next_row(struct sm4_scanner *scanner);

/* Goes to the end of the rule under a table's column titles. */
void header_find_table(struct sm4_scanner *scanner);

/* The characters up to a space or one of "stops". */
const char *header_word(struct sm4_scanner *scanner, const char *stops);

void header_parse_signature(struct sm4_scanner *scanner, struct dxbc_signature *signature);
void header_parse_buffers(struct sm4_scanner *scanner, struct dxbc_rdef *rdef);
void header_parse_bindings(struct sm4_scanner *scanner, struct dxbc_rdef *rdef);
void header_parse_class_types(struct sm4_scanner *scanner, struct dxbc_interfaces *interfaces);
void header_parse_class_instances(struct sm4_scanner *scanner, struct dxbc_interfaces *interfaces);
void header_parse_interface_slots(struct sm4_scanner *scanner, struct dxbc_interfaces *interfaces);

#endif /* LISTING_HEADER_PARSER_H */
