/** Steps through an attempt, also after its lab is gone. */
package dev.kubesim.service.review;
