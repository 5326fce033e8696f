/** What the utilities have in common. Each utility is one class in a subpackage, listed in that package's table. */
package dev.kubesim.engine.shell.utility;
