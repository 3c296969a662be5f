/** What the editor knows of SQL: colours and completions. */
@NullMarked
package forager.feature.editor;

import org.jspecify.annotations.NullMarked;
