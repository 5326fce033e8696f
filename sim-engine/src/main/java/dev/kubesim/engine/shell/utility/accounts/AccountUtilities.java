package dev.kubesim.engine.shell.utility.accounts;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class AccountUtilities {
    public static final ImmutableList<Utility> ALL = ImmutableList.of(
            new AddGroup(),
            new AddUser(),
            new DeleteGroup("delgroup"),
            new DeleteGroup("groupdel"),
            new DeleteUser("deluser", "remove-home"),
            new DeleteUser("userdel", "r|remove"),
            new GroupAdd(),
            new UserAdd(),
            new UserMod());

    private AccountUtilities() {}
}
