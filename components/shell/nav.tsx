import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { useRef } from "react";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useViewerQuery } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { homeOf, mayOpen, type PageAddress } from "#lib/schema/access/pages.ts";
import { Account } from "./account.tsx";
import { SearchLink } from "./search-link.tsx";

interface Tab {
  href: PageAddress;
  title: string;
  /** Pages under this address belong to the tab too. */
  alsoUnder?: string;
}

const TABS: Tab[] = [
  { href: "/runs", title: "Runs", alsoUnder: "/compare" },
  { href: "/traces", title: "Traces" },
  { href: "/rules", title: "Rules" },
  { href: "/datasets", title: "Datasets" },
  { href: "/annotate", title: "Annotate", alsoUnder: "/studies" },
  { href: "/training", title: "Training" },
  { href: "/playground", title: "Playground" },
  { href: "/tours", title: "Tours" },
  { href: "/access", title: "Access" },
];

const MENU_ID = "pages-menu";

/** One list: a popover where there is no room for all tabs, and a strip where there is. */
const MENU = "inset-auto top-12 left-3 w-52 rounded-xl border bg-card p-1.5 text-ink shadow-2xl";
const STRIP =
  "lg:static lg:flex lg:h-auto lg:w-auto lg:rounded-none lg:border-0 lg:p-0 lg:shadow-none";

function isUnder(pathname: string, { href, alsoUnder = href }: Tab): boolean {
  return pathname.startsWith(href) || pathname.startsWith(alsoUnder);
}

function Tabs({ tabs }: { tabs: Tab[] }) {
  const { pathname } = useNavigation();
  const menu = useRef<HTMLElement>(null);
  const current = tabs.find((tab) => isUnder(pathname, tab));
  return (
    <div className="mr-auto flex">
      {tabs.length > 1 && (
        <button
          type="button"
          popoverTarget={MENU_ID}
          className="flex items-center gap-1 px-2 font-medium -outline-offset-2 lg:hidden"
        >
          {current && <span className="sr-only">Pages:</span>} {current?.title ?? "Pages"}
          <ChevronDown aria-hidden size={14} className="text-muted" />
        </button>
      )}
      <nav ref={menu} id={MENU_ID} popover="auto" aria-label="Pages" className={clsx(MENU, STRIP)}>
        {tabs.map((tab) => (
          <Link
            key={tab.href}
            href={tab.href}
            aria-current={tab === current ? "page" : undefined}
            onClick={() => menu.current?.hidePopover()}
            className={clsx(
              "flex items-center border-transparent px-3 -outline-offset-2 max-lg:h-10 max-lg:rounded-lg lg:border-y-2",
              tab === current
                ? "border-b-ink font-semibold max-lg:bg-sunken"
                : "hover:text-ink lg:text-muted",
            )}
          >
            {tab.title}
          </Link>
        ))}
      </nav>
    </div>
  );
}

export function Nav() {
  const { workbench, site } = useSource();
  const viewer = useViewerQuery().data;
  const role = viewer?.role ?? null;
  const isOpen = (page: PageAddress): boolean => site?.pages.includes(page) ?? mayOpen(role, page);
  const tabs = TABS.filter(({ href }) => isOpen(href));
  const home = site?.home ?? (role && homeOf(role));
  const brandClass = "mr-1 flex items-center font-bold text-[15px] sm:mr-3";

  return (
    <header className="flex h-11 shrink-0 items-stretch border-b bg-card px-3 sm:px-6">
      {home ? (
        <Link href={home} className={brandClass}>
          tomscope
        </Link>
      ) : (
        <span className={brandClass}>tomscope</span>
      )}
      <Tabs tabs={tabs} />
      {isOpen("/traces") && <SearchLink />}
      {workbench && viewer?.hasSession && <Account viewer={viewer} workbench={workbench} />}
    </header>
  );
}
