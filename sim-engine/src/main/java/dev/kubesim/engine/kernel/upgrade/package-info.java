/** How stored state of an earlier version becomes that of this one. It works on trees, and knows no class's shape. */
package dev.kubesim.engine.kernel.upgrade;
