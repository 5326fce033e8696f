/** Each built-in kind's defaults, validation and warnings. {@code Strategies} is the table of them all. */
package dev.kubesim.engine.apiserver.kinds;
